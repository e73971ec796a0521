#include "strata/passes/backend.hpp"

namespace strata {
namespace {

void demand(const Support& support, const Layer& layer) {
  if (!support) throw Unsupported(text("{}: {}", layer.location(), printable(support.reason)));
}

}  // namespace

void WorkloadFactory::add(std::string_view kind,
                          std::function<std::unique_ptr<Workload>(const Layer&)> make) {
  makers_.insert_or_assign(std::string{kind}, std::move(make));
}

Support WorkloadFactory::supports(const Layer& layer) const {
  return makers_.contains(layer.kind()) ? Support::yes() : Support::no("{} is not supported", layer.kind());
}

std::unique_ptr<Workload> WorkloadFactory::create(const Layer& layer) const {
  demand(supports(layer), layer);
  return makers_.find(layer.kind())->second(layer);
}

std::unique_ptr<Workload> Backend::create_workload(const Layer& layer) const {
  demand(supports(layer), layer);
  return factory_.create(layer);
}

}  // namespace strata

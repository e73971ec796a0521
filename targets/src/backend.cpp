#include "strata/passes/backend.hpp"

namespace strata {
namespace {

void demand(const Support& support, const Layer& layer) {
  if (!support) throw Unsupported(text("{}: {}", layer.location(), printable(support.reason)));
}

}  // namespace

void WorkloadFactory::add(std::string_view kind,
                          std::function<std::unique_ptr<Workload>(const Layer&)> make) {
  makers_.insert_or_assign(std::string{kind}, Maker{std::move(make)});
}

Support WorkloadFactory::supports(const Layer& layer) const {
  const auto found = makers_.find(layer.kind());
  const bool has_maker = found != makers_.end() && (!found->second.is_kind || found->second.is_kind(layer));
  return has_maker ? Support::yes() : Support::no("{} is not supported", layer.kind());
}

std::unique_ptr<Workload> WorkloadFactory::create(const Layer& layer) const {
  demand(supports(layer), layer);
  return makers_.find(layer.kind())->second.make(layer);
}

std::unique_ptr<Workload> Backend::create_workload(const Layer& layer) const {
  demand(supports(layer), layer);
  return factory_.create(layer);
}

}  // namespace strata

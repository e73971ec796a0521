#include "strata/bindings/table.hpp"
#include "strata/parser/parser.hpp"

namespace strata {

std::vector<Operator> operators() {
  std::vector<Operator> all;
  for (const bindings::Row* row : bindings::all_rows()) {
    all.push_back({row->domain, row->name, {}, row->kind});
    for (const proto::Signature& form : proto::signatures_of(row->domain, row->name))
      all.back().opsets.push_back(form.since);
  }
  return all;
}

}  // namespace strata

#include "strata/report/html.hpp"

#include <sstream>

#include "layer_diff/writing.hpp"
#include "layer_title.hpp"
#include "page/page_model.hpp"
#include "page/template.hpp"

namespace strata {
namespace {

using report::JsonWriter;
using report::PageModel;

/// `write_data` adds to the open object that the page's script reads.
void write_page(std::ostream& out, std::string_view title, const auto& write_data) {
  const std::string_view page = report::page_template();
  std::ostringstream data;
  JsonWriter json{data};
  write_data(json.object().field("title", printable(title)));
  json.end();

  const std::size_t mark = page.find(report::page_data_mark);
  out << page.substr(0, mark);
  // Without a '<', no name can end the element that holds the data.
  std::string_view rest = data.view();
  for (std::size_t at = 0; (at = rest.find('<')) != std::string_view::npos; rest.remove_prefix(at + 1))
    out << rest.substr(0, at) << "\\u003c";
  out << rest << page.substr(mark + report::page_data_mark.size());
}

}  // namespace

void write_html(std::ostream& out, const Graph& graph, const HtmlOptions& options) {
  write_page(out, options.title.empty() ? graph_title(graph) : options.title, [&](JsonWriter& json) {
    PageModel{graph}.write(json.key("models").array(), options);
    json.end();
  });
}

void write_html(std::ostream& out, const Graph& before, const Graph& after, const LayerDiff& diff,
                const HtmlOptions& options) {
  write_page(out, options.title.empty() ? graph_title(after) : options.title, [&](JsonWriter& json) {
    PageModel old_model{before};
    PageModel new_model{after};
    json.key("models").array();
    old_model.write(json, {.backend = options.backend});
    new_model.write(json, {.backend = options.backend});
    json.end().key("diff").object().field("verdict", report::verdict_of(diff)).key("interface").array();
    for (const Change& change : diff.interface) json.value(to_string(change));
    json.end().key("changes").array();
    for (const LayerChange& change : diff.layers) {
      json.object().field("edit", change.edit()).key("details").list(report::detail_lines(change));
      json.key("layers")
          .list(std::array{old_model.id_of(change.before), new_model.id_of(change.after)})
          .end();
    }
    json.end().end();
  });
}

}  // namespace strata

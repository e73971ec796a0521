// Evaluates a formula at many evenly spaced sizes at once: each part of it is a line for a while.

#include <algorithm>
#include <numeric>

#include "strata/graph/overflow.hpp"
#include "strata/graph/solving.hpp"
#include "terms.hpp"

namespace strata::detail {
namespace {

using namespace algebra;

/// `start + slope * i` at the i-th size.
struct Line {
  std::int64_t start;
  std::int64_t slope = 0;
};

class Follower {
 public:
  explicit Follower(const Progression& sizes) : sizes_{sizes.first, sizes.count > 1 ? sizes.step : 0} {
    course_.values.count = sizes.count;
  }

  std::optional<Course> course_of(const Dim& dim) {
    const Line line = line_of(dim);
    if (failed_ || !dim.is_known()) return std::nullopt;
    course_.values = {line.start, line.slope, is_straight() ? course_.values.count : 1};
    return course_;
  }

 private:
  [[nodiscard]] bool is_straight() const { return course_.period == 1 && !course_.is_curved; }

  /// `a + b * c`, which must leave room for negation and differences.
  std::int64_t add_product(std::int64_t a, std::int64_t b, std::int64_t c) {
    constexpr std::int64_t largest = std::int64_t{1} << 61;
    std::int64_t result = 0;
    failed_ = failed_ || detail::product_overflows(b, c, result) ||
              detail::sum_overflows(a, result, result) || result > largest || result < -largest;
    return failed_ ? 0 : result;
  }

  Line line_of(const Dim& dim) {
    Line sum{add_product(0, 1, offset_of(dim))};
    for (const auto& [coefficient, atom] : terms_of(dim)) {
      Line term{coefficient};
      for (const AtomPtr& factor : factors_of(atom)) term = times(term, line_of(*factor));
      sum = {add_product(sum.start, 1, term.start), add_product(sum.slope, 1, term.slope)};
    }
    return sum;
  }

  Line line_of(const Atom& atom) {
    if (atom.symbol) return sizes_;
    Line line = line_of(atom.operands.front());
    for (const Dim& operand : std::span{atom.operands}.subspan(1)) {
      const Line other = line_of(operand);
      line = is_extremum(atom) ? pick(atom.kind, line, other) : divide(atom.kind, line, other);
    }
    return line;
  }

  Line times(Line a, Line b) {
    if (a.slope != 0 && b.slope != 0) course_.is_curved = true;
    return {add_product(0, a.start, b.start),
            add_product(add_product(0, a.start, b.slope), a.slope, b.start)};
  }

  Line divide(Kind kind, Line a, Line b) {
    failed_ = failed_ || b.start == 0;
    if (failed_) return {0};
    if (b.slope != 0) course_.is_curved = true;
    // Past the first division that is not even, slopes mean nothing.
    if (is_straight()) course_.period = std::abs(b.start) / std::gcd(a.slope, b.start);
    if (kind == Kind::remainder) return {floor_remainder(a.start, b.start)};
    return {floor_quotient(a.start, b.start), a.slope / b.start};
  }

  /// The line that wins at first, until the other overtakes it.
  Line pick(Kind kind, Line a, Line b) {
    const std::int64_t sign = kind == Kind::maximum ? 1 : -1;
    const Line lead{sign * (a.start - b.start), sign * (a.slope - b.slope)};
    if (lead.start < 0 || (lead.start == 0 && lead.slope < 0)) return pick(kind, b, a);
    if (lead.slope < 0) course_.values.count = std::min(course_.values.count, lead.start / -lead.slope + 1);
    return a;
  }

  Line sizes_;
  Course course_{};
  bool failed_ = false;
};

}  // namespace

std::optional<Course> follow(const Dim& dim, const Progression& sizes) {
  return Follower{sizes}.course_of(dim);
}

}  // namespace strata::detail

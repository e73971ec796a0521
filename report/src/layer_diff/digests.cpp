#include "layer_diff/digests.hpp"

#include "strata/graph/streaming.hpp"

namespace strata::report {
namespace {

/// A hash of bytes that does not depend on the blocks in which they come.
class RunningHash {
 public:
  void add(std::span<const std::byte> block) {
    for (std::string_view rest{reinterpret_cast<const char*>(block.data()), block.size()}; !rest.empty();) {
      const std::string_view piece = rest.substr(0, page_size - page_.size());
      rest.remove_prefix(piece.size());
      page_ += piece;
      if (page_.size() < page_size) return;
      state_ = value();
      page_.clear();
    }
  }

  [[nodiscard]] std::uint64_t value() const { return detail::combine(state_, detail::flat_hash(page_)); }

 private:
  static constexpr std::size_t page_size = 4096;

  std::uint64_t state_ = 0;
  std::string page_;
};

std::optional<std::uint64_t> data_digest(const Tensor& tensor) {
  if (const SparseParts* sparse = tensor.sparse()) {
    const auto values = data_digest(sparse->values);
    const auto indices = data_digest(sparse->indices);
    return values && indices ? std::optional{detail::combine(*values, *indices)} : std::nullopt;
  }
  if (tensor.dtype() == DataType::string)
    return detail::hash_plain(Strings{tensor.strings().begin(), tensor.strings().end()});
  if (!tensor.has_data()) return std::nullopt;
  RunningHash hash;
  detail::stream(tensor, [&](std::span<const std::byte> block) { hash.add(block); });
  return hash.value();
}

}  // namespace

std::optional<std::uint64_t> Digests::of(const Value& constant) {
  return known_.find_or_add(&constant, [&] {
    return std::pair{&constant, constant.tensor()
                                    ? data_digest(*constant.tensor())
                                    : detail::flat_hash(text("{}", *constant.contents().elements()))};
  });
}

std::uint64_t Digests::of(const Field::Data& field) {
  const auto digest = []<class T>(const T& data) -> std::uint64_t {
    if constexpr (std::same_as<T, std::monostate>) {
      return 0;
    } else if constexpr (std::integral<T>) {
      return static_cast<std::uint64_t>(data);
    } else if constexpr (std::same_as<T, Tensor>) {
      return detail::combine(detail::flat_hash(to_string(data.type())), data_digest(data).value_or(0));
    } else {
      return detail::hash_plain(data);
    }
  };
  return detail::combine(detail::flat_hash(field.index()), std::visit(digest, field));
}

}  // namespace strata::report

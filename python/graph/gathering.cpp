#include "gathering.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

#include "building.hpp"

namespace atidlas::python {
namespace {

constexpr element_type i64 = element_type::i64;

array apply(op code, array const& left, argument const& right) {
  return elementwise({{code, i64}, i64, {i64, i64}}, std::array{argument{&left}, right});
}

argument number(std::int64_t value) { return {.scalar = detail::scalar_bits(value)}; }

/// A sum of places times strides.
class address_sum {
 public:
  void add(array const& places, std::int64_t stride) {
    const array term = stride == 1 ? places : apply(op::multiply, places, number(stride));
    const array total = sum_ ? apply(op::add, *sum_, {&term}) : term;
    sum_.emplace(total);
  }

  /// Adds the addresses of a window. Axes that follow one another in memory make one term, so that
  /// a kernel can treat them as one.
  void add(std::shared_ptr<site> const& on, window rest, int rank) {
    const auto length_of_step = [&](int axis) {
      const bool moves = rest.extents[axis] > 1 && rest.strides[axis] != 0;
      return std::pair(!moves, std::abs(rest.strides[axis]));
    };
    const auto innermost = [&] { return std::ranges::min(c_order, {}, length_of_step); };
    for (int axis = innermost(); !length_of_step(axis).first;) {
      const std::int64_t step = rest.strides[axis];
      window run;
      for (; !length_of_step(axis).first && rest.strides[axis] == step * run.count();
           axis = innermost()) {
        run.strides[axis] = run.count();
        run.extents[axis] = std::exchange(rest.extents[axis], 1);
      }
      add(array({indices(on, run.count()).source(), run}, rank), step);
    }
  }

  array plus(std::int64_t offset) const {
    array const& sum = sum_.value();  // NOLINT(*-optional-access): there is always a pick.
    return offset == 0 ? sum : apply(op::add, sum, number(offset));
  }

 private:
  std::optional<array> sum_;
};

}  // namespace

array gather(array const& a, std::span<const pick> picks, std::span<const std::int64_t> extents,
             std::span<const std::int64_t> strides, axis_order const& order) {
  address_sum addresses;
  for (auto const& [axis, indices, are_in_range] : picks) {
    addresses.add(
        are_in_range ? *indices : apply(op::checked_index, *indices, number(a.extents()[axis])),
        a.strides()[axis]);
  }
  const window others{padded(extents, 1), padded(strides, 0)};
  addresses.add(a.owner(), others, static_cast<int>(extents.size()));

  // The source is all the memory that `a` spans, as one column.
  std::int64_t lowest = 0;
  std::int64_t length = 1;
  for (int axis = 0; axis < a.rank(); ++axis) {
    const std::int64_t reach = (a.extents()[axis] - 1) * a.strides()[axis];
    lowest += std::min<std::int64_t>(reach, 0);
    length += std::abs(reach);
  }
  using pair = std::array<std::int64_t, 2>;
  const array column =
      view(a, pair{length, 1}, pair{1, 0}, a.elements().at.offset + lowest, access::read_only);
  selection places = addresses.plus(-lowest).elements();
  places.at.extents = others.extents;
  const array broadcast(places, static_cast<int>(extents.size()));
  const element_type type = a.elements().type();
  return contract({{op::gather, type}, type, {}}, extents, std::array{&column, &broadcast}, order);
}

}  // namespace atidlas::python

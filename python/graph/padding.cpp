#include "padding.hpp"

#include <algorithm>
#include <array>
#include <atidlas/detail/type_rules.hpp>
#include <optional>
#include <vector>

#include "building.hpp"
#include "gathering.hpp"
#include "ir/kernel.hpp"

namespace atidlas::python {
namespace {

/// The places along one axis of the result, counted from the array's first element. A stencil works
/// them out for each of its terms, so they are of 32 bits where those are enough, and are divided
/// only if a margin is wider than the array.
class line {
 public:
  line(array const& a, margin const& m)
      : n_(a.extents()[m.axis]),
        before_(m.before),
        after_(m.extent - m.before - n_),
        type_(n_ + m.extent < ir::kernel::narrow_limit ? element_type::i32 : element_type::i64),
        places_(apply(op::subtract, along(a, m), before_)) {}

  array is_before() const { return apply(op::less, places_, 0); }
  array is_at(array const& other) const { return apply(op::equal, places_, other); }

  /// The places that the elements come from.
  array sources(edge_rule rule) const {
    switch (rule) {
      case edge_rule::wrap: return wrapped();
      case edge_rule::reflect: return mirrored(0);
      case edge_rule::symmetric: return mirrored(1);
      default: return apply(op::minimum, apply(op::maximum, places_, 0), n_ - 1);
    }
  }

 private:
  static array along(array const& a, margin const& m) {
    const int axis = core::most_axes - a.rank() + m.axis;
    window at;
    at.extents.at(axis) = m.extent;
    at.strides.at(axis) = m.extent > 1 ? 1 : 0;
    return {{indices(a.owner(), m.extent).source(), at}, a.rank()};
  }

  static argument given(array const& a) { return {&a}; }
  argument given(std::int64_t number) const {
    return {.scalar = type_ == element_type::i64 ? ir::scalar_bits(number)
                                                 : ir::scalar_bits(static_cast<int>(number))};
  }

  template <class... Operands>
  array apply(op code, Operands const&... operands) const {
    return elementwise({{code, type_}, ir::result_type(code, type_), {type_, type_, type_}},
                       std::array{given(operands)...});
  }

  array wrapped() const {
    if (std::max(before_, after_) > n_) return apply(op::mod, places_, n_);
    const array ahead = apply(op::add, places_, apply(op::where, is_before(), n_, 0));
    if (after_ <= 0) return ahead;
    return apply(op::add, ahead, apply(op::where, apply(op::less, places_, n_), 0, -n_));
  }

  /// `repeats` is 1 if the edges are mirrored too.
  array mirrored(std::int64_t repeats) const {
    const std::int64_t half = n_ - 1 + repeats;
    const array phase = std::max(before_, after_) > half
                            ? apply(op::mod, places_, std::max<std::int64_t>(2 * half, 1))
                            : apply(op::maximum, places_, apply(op::subtract, -repeats, places_));
    return apply(op::minimum, phase, apply(op::subtract, n_ - 1 + half, phase));
  }

  std::int64_t n_;
  std::int64_t before_;
  std::int64_t after_;
  element_type type_;
  array places_;
};

array select(array const& condition, array const& if_true, array const& if_false) {
  const element_type type = if_true.elements().type();
  return elementwise(
      {{op::where, detail::computed_in(type)}, type, {element_type::boolean, type, type}},
      std::array<argument, 3>{{{&condition}, {&if_true}, {&if_false}}});
}

}  // namespace

array continued(array const& a, edge_rule rule, std::span<const margin> margins) {
  std::vector<std::int64_t> extents(a.extents().begin(), a.extents().end());
  std::vector<std::int64_t> strides(a.strides().begin(), a.strides().end());
  std::vector<line> lines;
  std::vector<array> sources;
  std::vector<pick> picks;
  lines.reserve(margins.size());
  sources.reserve(margins.size());
  for (margin const& m : margins) {
    sources.push_back(lines.emplace_back(a, m).sources(rule));
    picks.push_back({m.axis, &sources.back(), /*are_in_range=*/true});
    extents.at(m.axis) = m.extent;
    strides.at(m.axis) = 0;
  }

  std::optional result(gather(a, picks, extents, strides, common_order({&a.elements(), 1})));
  for (std::size_t i = 0; rule == edge_rule::constant && i < margins.size(); ++i) {
    margin const& m = margins[i];
    const array outside = m.value_before == m.value_after
                              ? *m.value_before
                              : select(lines[i].is_before(), *m.value_before, *m.value_after);
    result.emplace(select(lines[i].is_at(sources[i]), *result, outside));
  }
  return *result;
}

}  // namespace atidlas::python

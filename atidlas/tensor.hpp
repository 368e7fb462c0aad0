#pragma once

#include <array>
#include <atidlas/context.hpp>
#include <atidlas/detail/basic_array.hpp>
#include <atidlas/detail/parts.hpp>
#include <atidlas/detail/tensor_handle.hpp>
#include <atidlas/expression.hpp>
#include <atidlas/views.hpp>
#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace atidlas {

template <class T, int Rank>
class tensor_view;

namespace detail {

template <class I>
concept axis_index = std::integral<I> || std::convertible_to<I, selection>;

/// The axes that are left by these indices, as an integer drops one.
template <class... Is>
inline constexpr int rank_after = (0 + ... + (std::integral<Is> ? 0 : 1));

/// One number for each axis.
template <int Rank>
struct extent_list {
  template <std::integral... Is>
    requires(sizeof...(Is) == Rank)
  extent_list(Is... extents)  // NOLINT(google-explicit-constructor)
      : extent_list(std::array<std::int64_t, Rank>{static_cast<std::int64_t>(extents)...}) {}
  extent_list(std::array<std::int64_t, Rank> const& extents) {  // NOLINT(*-explicit-constructor)
    for (int number = 0; number < Rank; ++number) all[axis_of(Rank, number)] = extents[number];
  }

  per_axis all = unit_extents;
};

/// What tensors and their views can both do.
template <class T, int Rank>
class basic_tensor : public basic_array<T, Rank, tensor_handle> {
  static_assert(Rank >= 1 && Rank <= most_axes, "atidlas: a tensor has from 1 to 8 axes");

 public:
  /// Axes count from 0, or back from -1.
  std::int64_t extent(int axis) const {
    return this->handle().axes.extents[checked_axis(axis, Rank)];
  }
  /// In elements. It is 0 along an extent of 1.
  std::int64_t stride(int axis) const {
    return this->handle().axes.strides[checked_axis(axis, Rank)];
  }

  /// Reads one element. Waits for the device.
  template <std::integral... Is>
  std::remove_const_t<T> at(Is... indices) const {
    std::remove_const_t<T> result{};
    picked(indices...).matrices().download(&result, 1);
    return result;
  }

 protected:
  using basic_array<T, Rank, tensor_handle>::basic_array;

  template <class Element, class... Is>
  decltype(auto) sliced(Is... indices) const {
    constexpr int kept = rank_after<Is...>;
    using line = std::conditional_t<kept == 1, vector_view<Element>, element_view<Element>>;
    using low_rank = std::conditional_t<kept == 2, matrix_view<Element>, line>;
    using result = const std::conditional_t<(kept > 2), tensor_view<Element, kept>, low_rank>;
    if constexpr (kept > 2) {
      return result(picked(indices...));
    } else {
      return result(picked(indices...).matrices());
    }
  }

 private:
  template <class... Is>
  tensor_handle picked(Is... indices) const {
    static_assert(sizeof...(Is) == Rank, "atidlas: a tensor takes one index for each axis");
    tensor_handle part = this->handle();
    axis_set dropped = 0;
    int number = 0;
    const auto pick = [&]<class I>(I index) {
      const int axis = axis_of(Rank, number++);
      if constexpr (std::integral<I>) {
        part.pick(axis, static_cast<std::int64_t>(index));
        dropped |= 1U << axis;
      } else {
        part.pick(axis, selection(index));
      }
    };
    (pick(indices), ...);
    return Rank == 1 ? part : part.permuted(without(dropped, rank_after<Is...>));
  }
};

}  // namespace detail

// NOLINTBEGIN(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment)

/// Elements of a tensor. It shares their storage and keeps it alive, and assignment writes through
/// it, as through any view.
template <class T, int Rank>
class tensor_view : public detail::basic_tensor<T, Rank> {
 public:
  explicit tensor_view(detail::tensor_handle handle)
      : detail::basic_tensor<T, Rank>(std::move(handle)) {}
  tensor_view(tensor_view const&) = default;
  template <class U>
    requires std::same_as<U const, T>
  tensor_view(tensor_view<U, Rank> const& other)  // NOLINT(google-explicit-constructor)
      : tensor_view(tree_of(other)) {}

  /// Writes `value` into the viewed elements. Throws `shape_error` unless it broadcasts to them.
  template <detail::operand E>
  tensor_view const& operator=(E const& value) const {
    detail::evaluate(this->handle(), detail::flatten(detail::broadcast_tree<T, Rank>(value)));
    return *this;
  }
  tensor_view const& operator=(tensor_view const& value) const {
    operator=<tensor_view>(value);
    return *this;
  }
  template <std::same_as<tensor_view> Moved>
  void operator=(Moved&& /*value*/) & {
    detail::refuse_to_move<Moved>();
  }
  friend void swap(tensor_view const&, tensor_view const&) = delete;
  friend void swap(tensor_view&, tensor_view&) = delete;

  /// Uploads exactly `size()` elements, in row-major order.
  void copy_from(detail::host_data<std::remove_const_t<T>> const& from) const
    requires(!std::is_const_v<T>)
  {
    this->handle().upload(from.data(), from.size());
  }

  /// A range or `all` keeps an axis, and an integer drops it. Two axes are a `matrix_view`, one is
  /// a `vector_view`, and none is an `element_view`.
  template <detail::axis_index... Is>
  decltype(auto) operator()(Is... indices) const {
    return this->template sliced<T>(indices...);
  }
};

// NOLINTEND(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment)

/// An array with `Rank` axes, in row-major order: the last index varies fastest.
template <class T, int Rank>
class tensor : public detail::basic_tensor<T, Rank> {
  using base = detail::basic_tensor<T, Rank>;
  using handle_type = detail::tensor_handle;
  static constexpr element_type type = detail::type_of<T>;

 public:
  /// No elements, and no context until it is assigned to.
  tensor() : base(handle_type(type, Rank)) {}

  /// Zeros.
  explicit tensor(detail::extent_list<Rank> extents,
                  atidlas::context const& where = default_context())
      : base(handle_type(type, extents.all, where)) {
    this->handle().memory.zero();
  }

  /// Uploads one element for each place.
  tensor(detail::extent_list<Rank> extents, detail::host_data<T> const& data,
         atidlas::context const& where = default_context())
      : base(handle_type(type, extents.all, where)) {
    copy_from(data);
  }

  /// Evaluates an expression of the same rank, on the context of its operands.
  template <detail::array_like E>
  explicit(detail::rank_of<E> != Rank) tensor(E const& value)  // NOLINT(*-explicit-constructor)
      : base(evaluated(value, nullptr)) {}

  template <detail::array_like E>
  tensor(E const& value, atidlas::context const& where) : base(evaluated(value, &where)) {}

  tensor(tensor const& other) : tensor() { *this = other; }
  tensor(tensor&& other) noexcept : tensor() { swap(*this, other); }
  ~tensor() = default;

  /// A value of the same rank and other extents gets new storage. One of a lower rank is broadcast.
  template <detail::operand E>
  tensor& operator=(E const& value) {
    auto const& tree = detail::broadcast_tree<T, Rank>(value);
    if constexpr (detail::rank_of<E> == Rank) {
      if (!detail::is_open(tree.size()) &&
          detail::extents_in(tree) != this->handle().axes.extents) {
        const bool has_context = this->handle().memory.owner() != nullptr;
        const atidlas::context where =
            has_context ? this->context() : detail::context_of(detail::flatten(tree));
        this->handle() = evaluated(value, &where);
        return *this;
      }
    }
    detail::check_assignment(this->handle().axes.extents, detail::extents_in(tree));
    if (this->size() > 0) detail::evaluate(this->handle(), detail::flatten(tree));
    return *this;
  }
  tensor& operator=(tensor const& other) {
    if (this != &other) operator=<tensor>(other);
    return *this;
  }
  /// Takes the storage of `other`, unless that could be told from a copy.
  tensor& operator=(tensor&& other) {  // NOLINT(*-noexcept-move-*): it may copy.
    if (this == &other) return *this;
    if (this->handle().axes == other.handle().axes &&
        detail::keeps_storage(this->handle().memory, other.handle().memory) &&
        this->handle().memory.is_shared()) {
      return *this = std::as_const(other);
    }
    tensor taken(std::move(other));
    swap(*this, taken);
    return *this;
  }

  friend void swap(tensor& a, tensor& b) noexcept { std::swap(a.handle(), b.handle()); }

  /// Uploads exactly `size()` elements into the storage that this tensor has.
  void copy_from(detail::host_data<T> const& from) {
    this->handle().upload(from.data(), from.size());
  }

  // NOLINTBEGIN(google-explicit-constructor)
  operator tensor_view<T, Rank>() { return tensor_view<T, Rank>(this->handle()); }
  operator tensor_view<const T, Rank>() const { return tensor_view<const T, Rank>(this->handle()); }
  // NOLINTEND(google-explicit-constructor)

  /// A view, as from a `tensor_view`.
  template <detail::axis_index... Is>
  decltype(auto) operator()(Is... indices) {
    return this->template sliced<T>(indices...);
  }
  template <detail::axis_index... Is>
  decltype(auto) operator()(Is... indices) const {
    return this->template sliced<const T>(indices...);
  }

 private:
  template <class E>
  static handle_type evaluated(E const& value, atidlas::context const* where) {
    static_assert(detail::rank_of<E> == Rank,
                  "atidlas: a tensor is made from a value of its own rank; to broadcast one, make "
                  "the tensor from its extents and assign");
    auto const& tree = detail::broadcast_tree<T, Rank>(value);
    detail::closed_shape(detail::op::array, tree.size());
    const auto nodes = detail::flatten(tree);
    handle_type result(type, detail::extents_in(tree),
                       where != nullptr ? *where : detail::context_of(nodes));
    detail::evaluate(result, nodes);
    return result;
  }
};

/// The same elements, in row-major order, with other extents. It is an expression, not a view.
template <detail::tensor_like E, std::size_t Rank>
auto reshape(E&& e, const std::int64_t (&extents)[Rank]) {  // NOLINT(*-avoid-c-arrays): for braces.
  static_assert(Rank <= detail::most_axes, "atidlas: a tensor has from 1 to 8 axes");
  const detail::window wanted{detail::extent_list<Rank>(std::to_array(extents)).all};
  return detail::make_tensor<detail::value_of<E>, Rank, detail::doubling_in<E>>(
      {.code = detail::op::view, .axes = &wanted}, tree_of(std::forward<E>(e)));
}

/// Axis `i` of the result is axis `order[i]` of `e`. Of a tensor or its view, that is a view.
template <detail::array_like E>
decltype(auto) permute(E&& e, std::array<int, detail::rank_of<E>> const& order) {
  constexpr int rank = detail::rank_of<E>;
  static_assert(rank > 0, "atidlas: a scalar has no axes");
  const detail::axis_order places = detail::permutation_of(order);
  if constexpr (std::is_same_v<detail::tree_type<E>, detail::tensor_handle>) {
    using view = const tensor_view<detail::viewed<E>, rank>;
    return view(tree_of(e).permuted(places));
  } else {
    detail::closed_shape(detail::op::view, detail::shape_of(e));
    return detail::make_tensor<detail::value_of<E>, rank, detail::doubling_in<E>>(
        {.code = detail::op::view, .value = detail::scalar_bits(places)},
        tree_of(std::forward<E>(e)));
  }
}

}  // namespace atidlas

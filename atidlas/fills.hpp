#pragma once

#include <atidlas/detail/sized.hpp>
#include <atidlas/generators.hpp>
#include <atidlas/random.hpp>
#include <atidlas/shapes.hpp>
#include <cstdint>
#include <type_traits>

// Armadillo's generators. Each takes a length, rows and columns, those and a number of slices, or
// `size(A)`. `Kind` is the type of the elements, or that of an array.

namespace atidlas {
namespace detail {

template <class Kind>
struct element_of_kind {
  using type = Kind;
};
template <array_like Kind>
struct element_of_kind<Kind> {
  using type = value_of<Kind>;
};
template <class Kind>
using element_in = typename element_of_kind<Kind>::type;

inline shape shape_from(shape size) { return size; }
inline shape shape_from(std::int64_t rows, std::int64_t cols = 1, std::int64_t slices = 1) {
  return checked_shape(rows, cols, slices);
}

template <class... Sizes>
concept sizes = requires(Sizes... given) { detail::shape_from(given...); };

/// The kind of array that these sizes ask for.
template <class... Sizes>
struct asked_for {
  static constexpr int rank = sizeof...(Sizes);
  static constexpr orientation lies = orientation::column;
};
template <int Rank, orientation Lies>
struct asked_for<sized<Rank, Lies>> {
  static constexpr int rank = Rank;
  static constexpr orientation lies = Lies;
};

/// `make` takes a length, or rows and columns, and gives a generator.
template <class Kind, class Make, class... Sizes>
auto generated(Make make, Sizes... given) {
  using model = std::conditional_t<array_like<Kind>, Kind, asked_for<Sizes...>>;
  const shape size = shape_from(given...);
  if constexpr (model::rank == 1) {
    return lying<orientation_of<model>>(make(length_of(size)), size.cols != 1);
  } else if constexpr (model::rank == 2) {
    return make(size.rows, size.cols);
  } else {
    return reshaped<3>(make(size.rows * size.cols * size.batches), size);
  }
}

template <class Kind, class... Sizes>
auto filled(int value, Sizes... given) {
  using element = element_in<Kind>;
  const auto make = [&](auto... extents) { return constant<element>(extents..., element(value)); };
  return generated<Kind>(make, given...);
}

enum class fill_form : std::uint8_t { zeros, ones, eye, randu, randn };

/// Fills a new array, which holds zeros.
template <fill_form Form>
struct filler {
  void operator()([[maybe_unused]] auto& array) const {
    if constexpr (Form == fill_form::ones) array.ones();
    if constexpr (Form == fill_form::eye) array.eye();
    if constexpr (Form == fill_form::randu) array.randu();
    if constexpr (Form == fill_form::randn) array.randn();
  }
};

/// The next in the program's sequence of seeds.
std::uint64_t next_seed();

/// Without sizes it is one number, on the host.
template <class Kind, class Draw, class... Sizes>
auto drawn(Draw draw, Sizes... given) {
  const auto make = [&, seed = next_seed()](auto... extents) { return draw(seed, extents...); };
  if constexpr (sizeof...(Sizes) == 0) {
    return make(1).at(0);
  } else {
    return generated<Kind>(make, given...);
  }
}

}  // namespace detail

template <class Kind = double, class... Sizes>
  requires detail::sizes<Sizes...>
auto zeros(Sizes... sizes) {
  return detail::filled<Kind>(0, sizes...);
}

template <class Kind = double, class... Sizes>
  requires detail::sizes<Sizes...>
auto ones(Sizes... sizes) {
  return detail::filled<Kind>(1, sizes...);
}

template <class Kind = double>
auto eye(std::int64_t rows, std::int64_t cols) {
  return identity<detail::element_in<Kind>>(rows, cols);
}

template <class Kind = double, int Rank, detail::orientation Lies>
auto eye(detail::sized<Rank, Lies> extents) {
  return atidlas::eye<Kind>(extents.rows, extents.cols);
}

/// The sequence from which `randu`, `randn`, `randi` and `randperm` take a seed at each call. It is
/// the same in every run unless it is set.
struct arma_rng {
  static void set_seed(std::uint64_t seed);
  static void set_seed_random();
};

template <class Kind = double, class... Sizes>
  requires(sizeof...(Sizes) == 0 || detail::sizes<Sizes...>)
auto randu(Sizes... sizes) {
  const auto draw = [](std::uint64_t seed, auto... extents) {
    return random_uniform<detail::element_in<Kind>>(extents..., seed);
  };
  return detail::drawn<Kind>(draw, sizes...);
}

template <class Kind = double, class... Sizes>
  requires(sizeof...(Sizes) == 0 || detail::sizes<Sizes...>)
auto randn(Sizes... sizes) {
  const auto draw = [](std::uint64_t seed, auto... extents) {
    return random_normal<detail::element_in<Kind>>(extents..., seed);
  };
  return detail::drawn<Kind>(draw, sizes...);
}

/// The least and the largest value of `randi`.
struct distr_param {
  distr_param(std::int64_t least, std::int64_t largest) : low(least), high(largest) {}

  std::int64_t low;
  std::int64_t high;
};

namespace detail {

template <class Kind, class... Sizes>
auto drawn_between(distr_param bounds, Sizes... given) {
  // The largest integer has none after it, and is then left out.
  const std::int64_t end = bounds.high + (bounds.high < INT64_MAX ? 1 : 0);
  const auto draw = [&](std::uint64_t seed, auto... extents) {
    return random_integers<element_in<Kind>>(extents..., bounds.low, end, seed);
  };
  return drawn<Kind>(draw, given...);
}

}  // namespace detail

template <class Kind = std::int64_t>
auto randi(distr_param bounds) {
  return detail::drawn_between<Kind>(bounds);
}

template <class Kind = std::int64_t, detail::sizes Size>
auto randi(Size size, distr_param bounds) {
  return detail::drawn_between<Kind>(bounds, size);
}

template <class Kind = std::int64_t>
auto randi(std::int64_t rows, std::int64_t cols, distr_param bounds) {
  return detail::drawn_between<Kind>(bounds, rows, cols);
}

/// The numbers below `size` in a random order, or the first `count` of them.
template <class Kind = std::int64_t>
auto randperm(std::int64_t size) {
  return random_permutation<detail::element_in<Kind>>(size, detail::next_seed());
}

template <class Kind = std::int64_t>
auto randperm(std::int64_t size, std::int64_t count) {
  return atidlas::randperm<Kind>(size).head(count);
}

/// What a new array is filled with, as in `matrix<float>(m, n, fill::ones)`.
struct fill {
  static constexpr detail::filling<detail::filler<detail::fill_form::zeros>> zeros{};
  static constexpr detail::filling<detail::filler<detail::fill_form::zeros>> none{};
  static constexpr detail::filling<detail::filler<detail::fill_form::ones>> ones{};
  static constexpr detail::filling<detail::filler<detail::fill_form::eye>> eye{};
  static constexpr detail::filling<detail::filler<detail::fill_form::randu>> randu{};
  static constexpr detail::filling<detail::filler<detail::fill_form::randn>> randn{};

  template <detail::operand E>
  static auto value(E const& number) {
    return detail::filling{[number](auto& array) { array.fill(number); }};
  }
};

}  // namespace atidlas

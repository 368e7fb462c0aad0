#pragma once

#include <deque>
#include <random>
#include <span>

#include "support/terms.hpp"

namespace test {

/// Long enough for any view that the generator takes.
inline constexpr std::int64_t shared_buffer_size = 4096;

struct random_statement {
  ad::detail::array_handle const* target;
  term value;
  std::string text;
};

/// Makes statements that the public interface could have made, on views of a few buffers. They
/// share extents, views and subtrees with those made before, so that they alias and can fuse.
class tree_generator {
 public:
  /// Buffers of one element are device scalars. Earlier buffers are used more often.
  tree_generator(std::mt19937& random, std::span<const ad::detail::array_handle> buffers);

  /// It points into the generator.
  random_statement statement();

 private:
  struct known_view {
    ad::detail::array_handle handle;
    int rank;
    std::string text;
  };

  // The standard distributions differ between libraries, and a seed must mean one tree everywhere.
  bool chance(unsigned percent) { return (*random_)() % 100 < percent; }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return std::span(choices)[(*random_)() % choices.size()];
  }
  std::int64_t extent() { return extents_.at(chance(60) ? 0 : 1 + (*random_)() % 2); }
  ad::shape shape_of_rank(int rank);

  std::size_t buffer_for(int rank);
  known_view const& view(ad::shape size, int rank);
  term any(ad::shape size, int rank, int depth);
  term fresh(ad::shape size, int rank, int depth);
  term partner(term const& first, int depth);
  term elementwise(ad::shape size, int rank, int depth);
  term reduction(term const& operand, int rank);
  term rows_taken(ad::shape size, int rank, int depth);

  std::mt19937* random_;
  std::span<const ad::detail::array_handle> buffers_;
  bool aligned_;
  std::array<std::int64_t, 3> extents_{};
  std::deque<known_view> views_;
  std::vector<term> terms_;
};

}  // namespace test

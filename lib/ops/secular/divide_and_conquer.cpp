#include "core/arithmetic.hpp"
#include "core/structure.hpp"
#include "ops/secular/secular.hpp"

// All the nodes of one level are merged in pairs at once. One kernel finds their values, and their
// vectors in terms of the children's. A batch of products then gives the vectors themselves.

namespace atidlas::ops {
namespace {

/// The matrices of so many columns that lie side by side in a temporary, as one batch.
view as_batch(view v, std::int64_t cols) {
  v.batch_stride = cols * v.col_stride;
  v.size = {v.size.rows, cols, v.size.cols / cols * v.size.batches};
  return v;
}

class conquest {
 public:
  conquest(ir::composer& out, condensed kind, view const& diagonals)
      : out_(&out), kind_(kind), diagonals_(diagonals) {}

  solved_nodes leaves() const {
    for (std::int64_t nodes = 1;; nodes *= 2) {
      const std::int64_t size = core::divide_up(diagonals_.size.rows, nodes);
      if (size > largest_leaf) continue;
      solved_nodes found{columns(size, nodes, 1), vectors(size, nodes * size, 4)};
      if (solve_leaves(*out_, kind_, diagonals_, found)) return found;
    }
  }

  /// Only the first `wanted` kinds of vector are multiplied out.
  solved_nodes merged(solved_nodes const& children, std::size_t wanted) const {
    const std::int64_t half = children.values.size.rows;
    const std::int64_t size = 2 * half;
    const std::int64_t nodes = children.values.size.cols / 2;
    solved_nodes parents{columns(size, nodes, 1), vectors(size, nodes * size, 4)};
    const std::vector<view> mixtures = vectors(half, 2 * nodes * size, share_multiple);
    update_step(*out_, "secular", kind_, parents.values,
                {mixtures, {diagonals_, children.values, children.vectors[0]}},
                {diagonals_.size.rows});
    for (std::size_t i = 0; i < wanted; ++i) {
      out_->multiply(as_batch(parents.vectors[i], half), transposed(as_batch(mixtures[i], size)),
                     as_batch(children.vectors[i], half));
    }
    return parents;
  }

 private:
  /// Each starts at a multiple of so many elements.
  view columns(std::int64_t rows, std::int64_t cols, std::int64_t multiple) const {
    const shape room{core::round_up(rows, multiple), cols, diagonals_.size.batches};
    return core::sub_block(out_->temporary(diagonals_.type, room, layout::column_major), 0, 0, rows,
                           cols);
  }

  std::vector<view> vectors(std::int64_t rows, std::int64_t cols, std::int64_t multiple) const {
    std::vector all{columns(rows, cols, multiple)};
    if (kind_ == condensed::bidiagonal) all.push_back(columns(rows, cols, multiple));
    return all;
  }

  ir::composer* out_;
  condensed kind_;
  view diagonals_;
};

}  // namespace

// A merge needs the children's right vectors, and never their left ones.
solved_nodes divide_and_conquer(ir::composer& out, condensed kind, view const& diagonals,
                                bool wants_vectors) {
  const conquest steps(out, kind, diagonals);
  solved_nodes level = steps.leaves();
  while (level.values.size.cols > 1) {
    const std::size_t needed = level.values.size.cols > 2 ? 1 : 0;
    level = steps.merged(level, wants_vectors ? level.vectors.size() : needed);
  }
  return level;
}

descriptor describe_secular() {
  return describe_step(
      {.name = "secular", .templates = {secular_template()}, .works_in = is_real_float});
}

}  // namespace atidlas::ops

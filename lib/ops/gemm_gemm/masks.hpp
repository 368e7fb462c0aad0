#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "codegen/evaluation.hpp"
#include "ir/kernel.hpp"

namespace atidlas::ops {

/// The choices in a middle that depend on an element's place alone, as `where(j <= i, s, -inf)`
/// does. In most blocks they go the same way throughout. If that is away from the product, the
/// block is *filled* with one value, and needs no work. If it is towards it, the block is *clear*.
class masks {
 public:
  struct choice {
    int instruction;
    int live_input;  ///< 1 or 2.
  };

  masks(ir::kernel const& k, int middle);

  /// From the outside in.
  std::vector<choice> const& choices() const { return choices_; }
  bool is_uniform(int instruction) const { return kinds_[instruction] == kind::uniform; }

  /// For the block from (`i0`, `j0`) to (`last_i`, `last_j`), defines the bools `is_filled` and
  /// `is_clear`, and the `filler`, of `type`.
  std::string classify(element_type type) const;
  /// A block that replaces `score` with the filler if a mask hides (`i`, `j`).
  std::string hide(std::string_view score) const;

 private:
  enum class kind : std::uint8_t {
    uniform,  ///< It is the same everywhere in a matrix.
    affine,   ///< It is an integer that is linear in the place, between the kinks of `abs`.
    decided,  ///< It is made of comparisons of those.
    varying,
  };

  kind kind_of(ir::instruction const& step) const;
  bool is_constant(int instruction) const;
  /// In it, what no mask hides is 0.
  codegen::evaluation without_product() const;
  std::string is_live(codegen::evaluation& block) const;
  std::string at_corner(element_type type) const;

  ir::kernel const* k_;
  int middle_;
  std::vector<kind> kinds_;
  std::vector<choice> choices_;
  std::vector<int> tested_;  ///< All that the choices' conditions and fillers are made of.
};

}  // namespace atidlas::ops

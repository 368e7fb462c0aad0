#include "templates/gemm/loader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "codegen/render.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"

namespace atidlas::templates {

using codegen::render;
using codegen::type_name;

slab_loader::slab_loader(side which, accessor const& input, gemm::parameters const& p, int items)
    : is_a_(which == side::a),
      name_(is_a_ ? "a" : "b"),
      input_(input),
      along_terms_(input.runs_across() == is_a_),
      lines_(is_a_ ? p.block_rows : p.block_cols),
      depth_(p.block_depth),
      fetch_depth_(p.fetch_depth),
      items_(items),
      slab_width_(p.vector_width),
      // The alignment divides the operand's extent, so no piece straddles an edge.
      width_(std::gcd(std::min(p.vector_width, input.alignment()),
                      along_terms_ ? fetch_depth_ : lines_)) {}

// A transposed slab is written down its columns, which padding spreads over the banks.
int slab_loader::pitch() const { return lines_ + (along_terms_ ? slab_width_ : 0); }

std::int64_t slab_loader::local_bytes() const {
  return std::int64_t{2} * depth_ * pitch() * core::info(input_.type()).bytes;
}

std::string slab_loader::declarations() const {
  return fmt::format("local {} slab_{}[2][{}][{}];\n{} fetched_{}[{}];\n",
                     type_name(input_.type(), slab_width_), name_, depth_, pitch() / slab_width_,
                     type_name(input_.type(), width_), name_, turns());
}

std::string slab_loader::for_each_piece(std::string_view body) const {
  // Consecutive items take pieces that are consecutive in global memory.
  const std::string_view place = along_terms_ ? "line = piece / $run % $lines, term = (piece / "
                                                "($run * $lines) * $run + piece % $run) * $width"
                                              : "line = piece % $run * $width, term = piece / $run";
  const int run = (along_terms_ ? fetch_depth_ : lines_) / width_;
  return render(R"(
    #pragma unroll
    for (uint turn = 0; turn < $turns; ++turn) {
      const uint piece = turn * $items + item;
      const int $place;
      $guard{
        $body
      }
    })",
                {{"turns", turns()},
                 {"items", items_},
                 {"place", render(place, {{"run", run}, {"lines", lines_}, {"width", width_}})},
                 {"guard", pieces() % items_ == 0 ? "" : fmt::format("if (piece < {}) ", pieces())},
                 {"body", body}});
}

std::string slab_loader::fetch(bool ragged) const {
  const std::string line = fmt::format("min({} + line, {} - {})", is_a_ ? "i0" : "j0",
                                       is_a_ ? "m" : "n", along_terms_ ? 1 : width_);
  const std::string load = input_.load(is_a_ ? position{line, "k0 + term", width_, along_terms_}
                                             : position{"k0 + term", line, width_, !along_terms_});
  if (!ragged) return for_each_piece(fmt::format("fetched_{}[turn] = {};", name_, load));
  return for_each_piece(fmt::format("fetched_{}[turn] = k0 + term < k_end ? {} : ({})(0);", name_,
                                    load, type_name(input_.type(), width_)));
}

std::string slab_loader::stash() const {
  const std::string fetched = fmt::format("fetched_{}[turn]", name_);
  const auto terms = [&](int width, int step) {
    return fmt::format("((local {}*)slab_{}[current][{}])", type_name(input_.type(), width), name_,
                       codegen::plus("term", step));
  };
  if (!along_terms_) {
    return for_each_piece(fmt::format("{}[line / {}] = {};", terms(width_, 0), width_, fetched));
  }
  std::string body;
  for (int l = 0; l < width_; ++l) {
    body += fmt::format("{}[line] = {};\n", terms(1, l), codegen::lane(fetched, l, width_));
  }
  return for_each_piece(body);
}

}  // namespace atidlas::templates

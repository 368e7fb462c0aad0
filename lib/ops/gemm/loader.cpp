#include "ops/gemm/loader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "codegen/memory.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"
#include "ops/gemm/structure.hpp"
#include "ops/generator.hpp"

namespace atidlas::ops {

using codegen::known;
using codegen::type_name;

k_tile_loader::k_tile_loader(side which, kernel_form const& form, gemm::parameters const& p,
                             int items)
    : is_a_(which == side::a),
      name_(is_a_ ? "a" : "b"),
      kernel_(&kernel_of(form)),
      slot_(factor_slot(*kernel_, is_a_ ? 0 : 1)),
      input_(*kernel_, slot_, form.type()),
      mirrored_(core::is_mirrored(kernel_->operands[slot_].view)),
      lines_(is_a_ ? p.block_rows : p.block_cols),
      depth_(p.block_depth),
      fetch_depth_(p.fetch_depth),
      items_(items),
      k_tile_width_(p.vector_width),
      // The alignment divides the operand's extent, so no piece straddles an edge.
      width_(std::gcd(std::min(p.vector_width, input_.alignment()),
                      mirrored_                    ? std::gcd(fetch_depth_, lines_)
                      : along_terms(known::stored) ? fetch_depth_
                                                   : lines_)) {}

// A transposed K-tile is written down its columns, which padding spreads over the banks.
int k_tile_loader::pitch() const {
  return lines_ + (mirrored_ || along_terms(known::stored) ? k_tile_width_ : 0);
}

std::int64_t k_tile_loader::local_bytes() const {
  return std::int64_t{2} * depth_ * pitch() * core::info(input_.type()).value_bytes;
}

std::string k_tile_loader::raw_type() const {
  return codegen::raw_name(kernel_->operands[slot_].view.type, width_);
}

std::string k_tile_loader::declarations() const {
  return fmt::format("local {} k_tile_{}[2][{}][{}];\n{} fetched_{}[{}];\n",
                     type_name(input_.type(), k_tile_width_), name_, depth_,
                     pitch() / k_tile_width_, raw_type(), name_, turns()) +
         (mirrored_ ? fmt::format("bool turned_{};\n", name_) : "");
}

std::string k_tile_loader::for_each_piece(known part, std::string_view body) const {
  // Consecutive items take pieces that are consecutive in global memory.
  const std::string_view place = along_terms(part)
                                     ? "line = piece / $run % $lines, term = (piece / "
                                       "($run * $lines) * $run + piece % $run) * $width"
                                     : "line = piece % $run * $width, term = piece / $run";
  const int run = (along_terms(part) ? fetch_depth_ : lines_) / width_;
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

std::string k_tile_loader::fetch(bool ragged) const {
  // There is one ragged K-tile, which is not worth a copy of the text for each region.
  if (ragged) return fetch(known::nothing, ragged);
  const std::string first = is_a_ ? "i0" : "j0";
  const codegen::area k_tile{first, "k0", codegen::plus(first, lines_ - 1),
                             codegen::plus("k0", depth_ - 1)};
  return by_region(*kernel_, slot_, is_a_ ? k_tile : k_tile.turned(),
                   [&](known part) { return fetch(part, ragged); });
}

std::string k_tile_loader::fetch(known part, bool ragged) const {
  const bool by_terms = along_terms(part);
  const std::string line = fmt::format("min({} + line, {} - {})", is_a_ ? "i0" : "j0",
                                       is_a_ ? "m" : "n", by_terms ? 1 : width_);
  std::string load = source(part).load_raw(is_a_ ? position{line, "k0 + term", width_, by_terms}
                                                 : position{"k0 + term", line, width_, !by_terms});
  if (ragged) load = fmt::format("k0 + term < k_end ? {} : ({})(0)", load, raw_type());
  return for_each_piece(part, fmt::format("fetched_{}[turn] = {};", name_, load)) +
         (mirrored_ ? fmt::format("\nturned_{} = {};\n", name_, part == known::mirrored) : "");
}

std::string k_tile_loader::stash() const {
  if (!mirrored_) return stash(known::stored);
  return fmt::format("\nif (turned_{}) {{{}\n}} else {{{}\n}}\n", name_, stash(known::mirrored),
                     stash(known::stored));
}

std::string k_tile_loader::stash(known part) const {
  const element_type type = input_.type();
  const std::string raw = fmt::format("fetched_{}[turn]", name_);
  std::string body = fmt::format(
      "const {} read = {};\n", type_name(type, width_),
      codegen::convert(source(part).decoded(raw, width_), source(part).type(), type, width_));
  const auto write = [&](int step, std::string const& value, int width) {
    return codegen::store_lanes(
        fmt::format("k_tile_{}[current][{}]", name_, codegen::plus("term", step)), k_tile_width_,
        "line", value, type, width);
  };
  if (!along_terms(part)) return for_each_piece(part, body + write(0, "read", width_));
  for (int l = 0; l < width_; ++l) body += write(l, codegen::lane("read", type, l, width_), 1);
  return for_each_piece(part, body);
}

}  // namespace atidlas::ops

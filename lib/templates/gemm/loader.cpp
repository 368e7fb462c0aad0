#include "templates/gemm/loader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "codegen/memory.hpp"
#include "codegen/render.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"

namespace atidlas::templates {

using codegen::render;
using codegen::type_name;

slab_loader::slab_loader(side which, kernel_form const& form, gemm::parameters const& p, int items)
    : is_a_(which == side::a),
      name_(is_a_ ? "a" : "b"),
      kernel_(&kernel_of(form)),
      slot_(kernel_->code[kernel_->core].inputs.at(is_a_ ? 0 : 1)),
      input_(*kernel_, slot_, form.type()),
      along_terms_(input_.runs_across() == is_a_),
      lines_(is_a_ ? p.block_rows : p.block_cols),
      depth_(p.block_depth),
      fetch_depth_(p.fetch_depth),
      items_(items),
      slab_width_(p.vector_width),
      // The alignment divides the operand's extent, so no piece straddles an edge.
      width_(std::gcd(std::min(p.vector_width, input_.alignment()),
                      along_terms_ ? fetch_depth_ : lines_)) {}

// A transposed slab is written down its columns, which padding spreads over the banks.
int slab_loader::pitch() const { return lines_ + (along_terms_ ? slab_width_ : 0); }

std::int64_t slab_loader::local_bytes() const {
  return std::int64_t{2} * depth_ * pitch() * core::info(input_.type()).value_bytes;
}

std::string slab_loader::raw_type() const {
  return codegen::raw_name(kernel_->operands[slot_].view.type, width_);
}

std::string slab_loader::declarations() const {
  return fmt::format("local {} slab_{}[2][{}][{}];\n{} fetched_{}[{}];\n",
                     type_name(input_.type(), slab_width_), name_, depth_, pitch() / slab_width_,
                     raw_type(), name_, turns());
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
  const std::string load =
      codegen::load_raw(*kernel_, slot_,
                        is_a_ ? position{line, "k0 + term", width_, along_terms_}
                              : position{"k0 + term", line, width_, !along_terms_});
  if (!ragged) return for_each_piece(fmt::format("fetched_{}[turn] = {};", name_, load));
  return for_each_piece(
      fmt::format("fetched_{}[turn] = k0 + term < k_end ? {} : ({})(0);", name_, load, raw_type()));
}

std::string slab_loader::stash() const {
  const element_type type = input_.type();
  core::view const& source = kernel_->operands[slot_].view;
  const std::string raw = fmt::format("fetched_{}[turn]", name_);
  std::string body = fmt::format(
      "const {} read = {};\n", type_name(type, width_),
      codegen::convert(codegen::decoded(source, raw, width_), source.type, type, width_));
  const auto write = [&](int step, std::string const& value, int width) {
    return codegen::store_lanes(
        fmt::format("slab_{}[current][{}]", name_, codegen::plus("term", step)), slab_width_,
        "line", value, type, width);
  };
  if (!along_terms_) return for_each_piece(body + write(0, "read", width_));
  for (int l = 0; l < width_; ++l) body += write(l, codegen::lane("read", type, l, width_), 1);
  return for_each_piece(body);
}

}  // namespace atidlas::templates

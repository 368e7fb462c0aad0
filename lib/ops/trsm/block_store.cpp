#include "ops/trsm/block_store.hpp"

#include <fmt/core.h>

#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ops/generator.hpp"

namespace atidlas::ops {
namespace {

std::string index_of_block(std::string_view distance) {
  return fmt::format("steps + blocks_before(step, farthest) + {}", distance);
}

}  // namespace

block_store::block_store(trsm::parameters const& p, kernel_form const& form)
    : p_(p),
      system_(form, p.block),
      k_tile_{.name = "k_tile",
              .type = form.type(),
              .rows = p.block,
              .cols = p.block,
              .across = system_.triangle().runs_across(),
              .width = ir::alignment_bytes / core::info(form.type()).bytes,
              .items = items_of(p)} {}

std::string block_store::definitions() const {
  return fmt::format("{}\ntypedef union {{ uint4 bits; {} value; }} piece_t;\n",
                     triangular_system::definitions(),
                     codegen::type_name(k_tile_.type, k_tile_.width));
}

std::string block_store::arguments(std::string_view access) const {
  return system_.form().arguments() + ", global uint4* workspace" +
         (in_image() ? fmt::format(", {} image2d_t blocks", access) : "");
}

std::string block_store::prologue() const {
  const std::string count = in_image() ? "0"
                            : packs()  ? "steps + blocks_before(steps, farthest)"
                                       : "steps";
  return system_.prologue() +
         render(p_, R"(
    const uint item = get_local_id(0) % $items;
    const index_t strips = (n + $block_cols - 1) / $block_cols, counter_pieces = strips / 4 + 1;
    workspace += get_group_id(2) * (counter_pieces + (size_t)($count) * $pieces);
    volatile global int* const counters = (global int*)workspace;
    $blocks
    )",
                {{"items", k_tile_.items},
                 {"count", count},
                 {"pieces", k_tile_.pieces()},
                 {"blocks",
                  in_image() ? "" : "global uint4* const blocks = workspace + counter_pieces;"}});
}

std::string block_store::first_row(std::string_view step) const {
  return fmt::format("(backwards ? steps - 1 - ({0}) : {0}) * {1}", step, p_.block);
}

std::string block_store::fetch_unpacked(std::string_view distance) const {
  const position at{"top + row", "left + col", k_tile_.width, k_tile_.across};
  const std::string padded = codegen::from_lanes(k_tile_.type, at.width, [&](int l) {
    const position one = codegen::advanced(at, l);
    return system_.padded(one.i, one.j);
  });
  const auto fetch_all = [&](std::string const& load) {
    return k_tile_.for_each_piece(fmt::format("{} = {};", k_tile_.held(), load));
  };
  return render(
      p_, R"({
      const index_t top = $top, left = $left;
      if (max(top, left) + $block <= m && $is_as_stored) {
        $plain
      } else {
        $padded
      }
    })",
      {{"top", first_row("step")},
       {"left", first_row(fmt::format("step - ({})", distance))},
       {"is_as_stored", system_.is_as_stored({"top", "left", codegen::plus("top", p_.block - 1),
                                              codegen::plus("left", p_.block - 1)})},
       {"plain", fetch_all(system_.triangle(codegen::known::stored).load(at, k_tile_.type))},
       {"padded", fetch_all(padded)}});
}

std::string block_store::fetch_packed(std::string_view index) const {
  const std::string bits =
      in_image() ? fmt::format("read_imageui(blocks, (int2)(piece, {}))", index)
                 : fmt::format("blocks[(size_t)({}) * {} + piece]", index, k_tile_.pieces());
  const std::string read =
      fmt::format("const piece_t read = {{{}}};\n{} = read.value;", bits, k_tile_.held());
  return fmt::format("if (steps > 0) {{{}}}", k_tile_.for_each_piece(read));
}

std::string block_store::fetch(std::string_view distance) const {
  return packs() ? fetch_packed(index_of_block(distance)) : fetch_unpacked(distance);
}

std::string block_store::pack(std::string_view index, std::string const& piece) const {
  return k_tile_.for_each_piece(
      fmt::format("piece_t packed;\npacked.value = {};\n", piece) +
      (in_image() ? fmt::format("write_imageui(blocks, (int2)(piece, {}), packed.bits);", index)
                  : fmt::format("blocks[(size_t)({}) * {} + piece] = packed.bits;", index,
                                k_tile_.pieces())));
}

// Each column of an inverse is found by substitution, so the block times it is as near the identity
// as can be. That is the side from which it is used.
std::string block_store::packing_kernel() const {
  local_tile inverse = k_tile_;
  inverse.name = "inverse";
  const auto reversed = [](local_tile tile) {
    tile.reversed = true;
    return tile;
  };
  return render(
      p_, R"(
    kernel __attribute__((reqd_work_group_size($items, 1, 1)))
    void pack_triangle($arguments) {
      $declarations
      $prologue
      const index_t step = get_group_id(0), distance = get_group_id(1);
      if (step >= steps || distance > step) return;
      $fetch
      $pack
      if (distance > 0) return;
      for (index_t counter = step * $items + item; counter <= strips; counter += steps * $items) counters[counter] = 0;
      $stash
      for (int element = item; element < $block * $block; element += $items) {
        const int line = element / $block, along = element % $block;
        inverse[line][along] = $identity;
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      for (int col = item; col < $block; col += $items) {
        $invert
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      $pack_inverse
    })",
      {{"items", k_tile_.items},
       {"arguments", arguments("write_only")},
       {"declarations", k_tile_.declaration() + inverse.declaration() + k_tile_.registers()},
       {"prologue", prologue()},
       {"fetch", fetch_unpacked("distance")},
       {"pack", packs() ? pack(index_of_block("distance"), k_tile_.held()) : ""},
       {"stash", reversed(k_tile_).stash()},
       {"identity", codegen::convert("(line == along)", element_type::boolean, k_tile_.type, 1)},
       {"invert", substitute_quickly(k_tile_, inverse)},
       {"pack_inverse", pack("step", reversed(inverse).piece())}});
}

launch_plan block_store::plan() const {
  const std::int64_t blocks = system_.steps() + (packs() ? system_.packed_blocks() : 0);
  const std::int64_t strips = core::divide_up(system_.form().size().n, p_.block_cols);
  const std::int64_t pieces = strips / 4 + 1 + (in_image() ? 0 : blocks * k_tile_.pieces());
  launch_plan result{
      .launches = {launch{"pack_triangle",
                          {system_.steps(), packs() ? system_.farthest() + 1 : 1, 1}}},
      .workspace_bytes = pieces * ir::alignment_bytes * kernel_of(system_.form()).batches,
      .extra = system_.extra()};
  if (in_image()) result.image = {k_tile_.pieces(), blocks};
  return result;
}

}  // namespace atidlas::ops

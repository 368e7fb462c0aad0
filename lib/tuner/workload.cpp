#include "tuner/workload.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>

#include "core/element_types.hpp"
#include "core/text.hpp"
#include "runtime/storage.hpp"
#include "tuner/values.hpp"

namespace atidlas::tuner {
namespace {

cl_mem standing_for(std::size_t buffer) { return std::bit_cast<cl_mem>(buffer + 1); }

}  // namespace

workload::workload(detail::flat_statement const& s) : name_(core::describe(s.target->size())) {
  std::map<cl_mem, std::size_t> known;
  const auto copy_of = [&](core::view v, detail::storage const* owner) {
    if (v.memory == nullptr) return v;
    const auto [found, is_new] = known.emplace(v.memory, buffers_.size());
    if (is_new) {
      driver::queue const& queue = owner->engine->queue();
      const std::int64_t bytes = driver::size_of(v.memory);
      std::string& contents =
          buffers_.emplace_back(buffer_contents{bytes, std::string(bytes, '\0')}).pattern;
      queue.read(v.memory, 0, bytes, contents.data());
      written_types_.push_back(v.type);
    }
    v.memory = standing_for(found->second);
    return v;
  };
  tree value(s.tree.begin(), s.tree.end());
  for (ir::node& n : value) {
    if (n.code == ir::op::array) n = leaf(copy_of(*n.array, n.owner)).front();
  }
  assign(copy_of(s.target->elements(), s.target->owner()), std::move(value));
}

std::vector<ir::statement> workload::statements() const {
  std::vector<ir::statement> all;
  all.reserve(assignments_.size());
  for (auto const& [target, value] : assignments_) all.push_back({&target, value});
  return all;
}

std::string workload::fingerprint() const {
  std::string text;
  for (auto const& [target, value] : assignments_) {
    for (ir::node const& n : value) text += fmt::format("{} ", static_cast<int>(n.code));
    text += fmt::format("{} {};", target.row_stride, target.col_stride);
  }
  for (core::view const& v : views_)
    text += fmt::format("{} {} {};", core::describe(v.size), v.row_stride, v.col_stride);
  return name_ + text;
}

int workload::buffer_of(core::view const& v) {
  return static_cast<int>(std::bit_cast<std::size_t>(v.memory)) - 1;
}

core::view workload::place(core::view elements, std::string pattern) {
  constexpr std::int64_t margin = 64;
  elements.memory = standing_for(buffers_.size());
  buffers_.push_back(
      {(core::address_range(elements).last + margin) * core::info(elements.type).bytes,
       std::move(pattern)});
  written_types_.push_back(elements.type);
  return elements;
}

workload::tree workload::leaf(core::view const& v) { return {ir::leaf(views_.emplace_back(v))}; }

void workload::note_written(core::view const& v) {
  if (v.memory == nullptr) return;
  buffers_[buffer_of(v)].written = true;
  written_types_[buffer_of(v)] = v.type;
}

void workload::assign(core::view const& target, tree value) {
  note_written(target);
  assignments_.push_back({target, std::move(value)});
}

bool workload::agree(std::span<const std::string> a, std::span<const std::string> b,
                     precision allowed) const {
  for (std::size_t buffer = 0; buffer < buffers_.size(); ++buffer) {
    if (!are_close(written_types_[buffer], a[buffer], b[buffer], allowed)) return false;
  }
  return true;
}

}  // namespace atidlas::tuner

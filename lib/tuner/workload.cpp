#include "tuner/workload.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "core/components.hpp"
#include "core/element_types.hpp"
#include "core/text.hpp"

namespace atidlas::tuner {
namespace {

cl_mem standing_for(std::size_t buffer) { return std::bit_cast<cl_mem>(buffer + 1); }

}  // namespace

workload::workload(ir::graph statements, driver::queue const& from) {
  std::map<cl_mem, std::size_t> known;
  for (core::view& v : statements.arrays()) {
    if (v.memory == nullptr) continue;
    const auto [found, is_new] = known.emplace(v.memory, buffers_.size());
    if (is_new) {
      const std::int64_t bytes = driver::size_of(v.memory);
      std::string& contents =
          buffers_.emplace_back(buffer_contents{bytes, std::string(bytes, '\0')}).pattern;
      from.read(v.memory, 0, bytes, contents.data());
      written_types_.push_back(v.type);
    }
    v.memory = standing_for(found->second);
  }
  name_ = core::describe(
      core::size_of(statements.nodes()[statements.statements().back().target].extents));
  take(std::move(statements));
}

std::string workload::fingerprint() const {
  std::string text = name_;
  for (ir::node const& n : statements_.nodes())
    text += fmt::format(" {} {}", ir::info(n.code).name, n.extents);
  for (core::view const& v : statements_.arrays())
    text += fmt::format(" {} {}", v.row_stride, v.col_stride);
  for (core::window const& w : statements_.windows()) text += fmt::format(" {}", w.strides);
  return text;
}

int workload::buffer_of(cl_mem memory) {
  return static_cast<int>(std::bit_cast<std::size_t>(memory)) - 1;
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

void workload::take(ir::graph statements) {
  statements_ = std::move(statements);
  for (ir::graph::statement const& s : statements_.statements()) {
    core::view const& target = statements_.arrays()[statements_.nodes()[s.target].array];
    if (target.memory == nullptr) continue;
    buffers_[buffer_of(target.memory)].written = true;
    written_types_[buffer_of(target.memory)] = target.type;
  }
}

bool are_close(element_type type, std::string_view a, std::string_view b, precision allowed) {
  if (a == b) return true;
  if (!core::is_floating(type) || a.size() != b.size()) return false;
  const std::size_t bytes = core::info(core::real_part(type)).bytes;
  double largest = 0;
  double error = 0;
  for (std::size_t i = 0; i < a.size() / bytes; ++i) {
    const double x = core::component(type, a, i);
    const double y = core::component(type, b, i);
    if (std::isfinite(x) && std::isfinite(y)) {
      largest = std::max(largest, std::abs(x));
      error = std::max(error, std::abs(x - y));
    } else if (x != y && !(std::isnan(x) && std::isnan(y))) {
      return false;
    }
  }
  return error <= largest * (bytes == 8   ? 1e-11
                             : bytes == 4 ? (allowed == precision::tf32 ? 4e-3 : 1e-4)
                                          : 2e-2);
}

bool workload::agree(std::span<const std::string> a, std::span<const std::string> b,
                     precision allowed) const {
  for (std::size_t buffer = 0; buffer < buffers_.size(); ++buffer) {
    if (!are_close(written_types_[buffer], a[buffer], b[buffer], allowed)) return false;
  }
  return true;
}

}  // namespace atidlas::tuner

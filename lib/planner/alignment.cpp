#include "planner/alignment.hpp"

#include <algorithm>
#include <boost/container/flat_set.hpp>
#include <optional>
#include <vector>

#include "core/window.hpp"
#include "planner/iteration_space.hpp"

namespace atidlas::planning {
namespace {

using core::axis_set;
using core::window;
using ir::lines;

axis_set reduced_axes(ir::kernel const& k) {
  return k.reduces == lines::rows   ? core::last_axis
         : k.reduces == lines::cols ? 1U << core::row_axis
                                    : 0;
}

std::int64_t line_count(ir::kernel const& k) {
  return (k.reduces == lines::rows ? k.size.m : k.size.n) * k.batches;
}

/// A window for each operand, all with the same extents. What is gathered from has a blank one.
/// There are none if the operands divide the batch in ways that do not fit together.
std::vector<window> windows_of(ir::kernel const& k) {
  boost::container::flat_set<std::int64_t> periods{1, k.batches};
  for (ir::operand const& o : k.operands) {
    const std::span outer = core::outer_axes(o.view);
    std::int64_t period = k.batches;
    for (std::size_t i = outer.size(); i-- > 0;) periods.insert(period /= outer[i].extent);
  }
  core::per_axis extents = core::extents_of(k.space());
  for (std::size_t i = 1; i < periods.size(); ++i) {
    if (i > core::row_axis || *periods.nth(i) % *periods.nth(i - 1) != 0) return {};
    extents.at(core::row_axis - i) = *periods.nth(i) / *periods.nth(i - 1);
  }
  std::vector<window> all;
  for (ir::operand const& o : k.operands) {
    const window own = o.is_elementwise() ? core::window_of(o.view) : window{extents};
    all.push_back(
        core::reshaped(own, extents).value());  // NOLINT(*-optional-access): it only splits.
  }
  return all;
}

/// Whether it has `count` elements, and repeats them along `axes` alone.
bool covers(window const& w, axis_set axes, std::int64_t count) {
  const window once{core::collapsed(w.extents, axes), w.strides};
  return once.count() == count && distinct_elements(once) == count && distinct_elements(w) == count;
}

/// With each element's rank in memory in place of its address.
window without_gaps(window const& w, axis_set repeated) {
  return core::stretched(core::dense(core::collapsed(w.extents, repeated), core::order_of(w)),
                         w.extents);
}

void reframe(ir::kernel& k, std::span<const window> windows, iteration_space const& space) {
  const shape size = space.fold.size_of(core::permuted(windows[0], space.order).extents);
  for (std::size_t slot = 0; ir::operand & o : k.operands) {
    // NOLINTNEXTLINE(*-optional-access): the space was chosen to suit them.
    const window at = space.fold(core::permuted(windows[slot++], space.order)).value();
    if (o.is_elementwise()) o.view = core::view_of(at, o.view);
    o.view.size.batches = size.batches;
  }
  k.size = {size.rows, size.cols, 0};
  k.batches = size.batches;
  if (k.reduces != lines::none) k.reduces = lines::rows;
}

/// The host's windows, and then the guest's in the same axes.
struct joint_space {
  std::vector<window> windows;
  axis_set reduced;
};

/// `seen` is the host's window on the array that the guest has at `layout`.
bool add_guest(joint_space& joint, window seen, window const& layout,
               std::span<const window> guest) {
  for (window const& each : guest) {
    std::optional<window> composed;
    while (!(composed = core::compose(seen, layout, each))) {
      const auto cut = find_split(seen, layout);
      if (!cut) return false;
      seen = (*cut)(seen);
      joint.reduced = (*cut)(joint.reduced);
      for (window& other : joint.windows) other = (*cut)(other);
    }
    joint.windows.push_back(*composed);
  }
  return true;
}

std::optional<joint_space> joint_space_of(ir::kernel const& guest, ir::kernel const& host,
                                          axis_set repeated) {
  const std::vector<window> of_host = windows_of(host);
  std::vector<window> of_guest = windows_of(guest);
  if (of_host.empty() || of_guest.empty()) return std::nullopt;
  // The number of its line, which must not change along the host's.
  if (guest.reduces != lines::none) {
    core::per_axis const& extents = of_guest[0].extents;
    of_guest.push_back(
        core::stretched(core::dense(core::collapsed(extents, reduced_axes(guest))), extents));
  }
  const std::int64_t count = core::count(guest.space());
  for (std::size_t g = 0; g < guest.operands.size(); ++g) {
    for (std::size_t h = 0; h < host.operands.size(); ++h) {
      core::view const& ours = guest.operands[g].view;
      core::view const& theirs = host.operands[h].view;
      if (guest.operands[g].use != ir::role::elementwise || ours.memory != theirs.memory ||
          ours.temporary != theirs.temporary || ours.offset != theirs.offset)
        continue;
      if (!covers(of_guest[g], 0, count) || !covers(of_host[h], repeated, count)) continue;
      joint_space joint{of_host, reduced_axes(host)};
      if (add_guest(joint, without_gaps(of_host[h], repeated), without_gaps(of_guest[g], 0),
                    of_guest))
        return joint;
    }
  }
  return std::nullopt;
}

}  // namespace

bool may_align(ir::kernel const& guest, ir::kernel const& host) {
  const auto is_plain = [](ir::kernel const& k) {
    return k.core < 0 && k.reduces != lines::whole && k.visits_all() &&
           std::ranges::all_of(k.operands, core::is_plain, &ir::operand::view);
  };
  const std::int64_t count = core::count(guest.space());
  const bool has_lines = host.reduces != lines::none && guest.reduces == lines::none;
  return (count == core::count(host.space()) || (has_lines && count == line_count(host))) &&
         (guest.batches > 1 || host.batches > 1 ||
          (guest.space() != host.space() && guest.space() != core::turned(host.space()))) &&
         is_plain(guest) && is_plain(host);
}

bool align(ir::kernel& guest, ir::kernel& host, batching how) {
  const bool is_of_lines = core::count(guest.space()) != core::count(host.space());
  std::optional<joint_space> joint =
      joint_space_of(guest, host, is_of_lines ? reduced_axes(host) : 0);
  if (!joint) return false;
  auto& [windows, reduced] = *joint;
  if (guest.reduces != lines::none) {
    const std::int64_t count = line_count(guest);
    if (count != line_count(host) || !covers(windows.back(), reduced, count)) return false;
    windows.pop_back();
  }

  iteration_space space;
  if (host.reduces == lines::none) {
    std::vector<window> target_first{windows[host.outputs[0].slot]};
    target_first.insert(target_first.end(), windows.begin(), windows.end());
    space = elementwise_space(target_first, /*has_matrices=*/false, how);
  } else {
    space = reduction_space(windows, reduced, windows[host.outputs[0].slot], how);
    if (space.reduced != reduced) return false;
  }
  reframe(host, windows, space);
  reframe(guest, std::span(windows).subspan(host.operands.size()), space);
  for (ir::output& out : guest.outputs) out.reduced = out.reduced || is_of_lines;
  return true;
}

}  // namespace atidlas::planning

#include "memory.hpp"

#include <array>
#include <stdexcept>

#include "core/element_types.hpp"
#include "evaluation.hpp"
#include "frontend/context_access.hpp"
#include "growth.hpp"
#include "ops/cholesky/cholesky.hpp"
#include "ops/lu/lu.hpp"
#include "runtime/storage.hpp"
#include "writing.hpp"

namespace atidlas::python {
namespace {

/// The offset in bytes at which `a` has `size` of them in one piece.
std::int64_t start_of_run(array const& a, std::size_t size) {
  const window at = in_parts(a.elements().at, a.elements().which);
  const std::int64_t bytes = core::info(a.elements().type()).bytes;
  if ((at.count() > 1 && at.strides != core::dense(at.extents).strides) ||
      std::cmp_not_equal(at.count() * bytes, size)) {
    throw std::invalid_argument("the host's memory does not match the array's");
  }
  return at.offset * bytes;
}

/// False if another thread wrote to the array meanwhile, perhaps between two of the chunks.
bool read_staged(array const& a, std::int64_t start, std::span<std::byte> to) {
  const auto writes = [&] {
    const site::turn none_under_way(*a.owner());
    return a.source()->writes;
  };
  const std::uint64_t before = writes();
  auto* const buffer = a.source()->memory.memory.get();
  {
    const without_gil waiting;
    a.owner()->engine().transfers().read(buffer, start, to);
  }
  return writes() == before;
}

/// A matrix, or a vector as a column, that nothing pending reads.
detail::view isolated(array const& a) {
  isolate(a.source());
  window const& at = a.elements().at;
  return stored_view({a.source(), a.rank() == 1 ? core::transposed(at) : at});
}

}  // namespace

array allocate(std::shared_ptr<site> const& on, std::span<const std::int64_t> extents,
               element_type type) {
  const auto made = std::make_shared<term>(on, type, padded(extents, 1));
  const site::turn turn(*on);
  limit_forgotten(*on, nullptr);
  if (made->bytes() > 0) made->settle(on->engine().borrow(made->bytes()));
  return {{made, made->layout}, static_cast<int>(extents.size())};
}

void upload(array const& fresh, std::span<const std::byte> from) {
  if (from.empty()) return;
  const std::int64_t start = start_of_run(fresh, from.size());
  auto* const buffer = fresh.source()->memory.memory.get();
  const driver_use use;
  const without_gil waiting;
  runtime::engine& engine = fresh.owner()->engine();
  runtime::with_room(engine, [&] { engine.transfers().write(buffer, start, from); });
}

void download(array const& a, std::span<std::byte> to) {
  refuse_in_trace("read the values of an array");
  const driver_use use;
  if (to.empty()) return;
  const std::int64_t start = start_of_run(a, to.size());
  evaluate({&a.source(), 1});
  auto* const buffer = a.source()->memory.memory.get();
  runtime::engine& engine = a.owner()->engine();
  const bool is_read = engine.transfers().may_stage(std::ssize(to)) && read_staged(a, start, to);
  const without_gil waiting;
  if (!is_read) engine.queue().read(buffer, start, std::ssize(to), to.data());
  detail::view read = core::view_of(a.elements().at, {.type = a.source()->type});
  read.memory = buffer;
  engine.faults().report(read);
}

array wrap(std::shared_ptr<site> const& on, cl_mem buffer, std::int64_t count, element_type type,
           std::shared_ptr<void> keeper) {
  const driver_use use;
  // A sub-buffer comes back as its parent and an offset.
  detail::view all{.memory = buffer, .type = type, .size = {count, 1}};
  const auto checked = runtime::adopt(detail::context_access::engine_of(on->where()), all);
  const auto made = std::make_shared<term>(on, type, core::extents_of({1, all.offset + count}));
  made->settle({driver::retained(all.memory), made->bytes(), checked->claim});
  made->keeper = std::move(keeper);
  share(*made);
  window at = core::dense(core::extents_of({1, count}));
  at.offset = all.offset;
  return {{made, at}, 1};
}

cl_mem lend(array const& a) {
  const site::turn turn(*a.owner());
  evaluate({&a.source(), 1});
  share(*a.source());
  isolate(a.source());
  detail::view lent = core::view_of(a.elements().at, {.type = a.source()->type});
  lent.memory = a.source()->memory.memory.get();
  const without_gil waiting;
  a.owner()->engine().faults().report(lent);
  return lent.memory;
}

void factor_cholesky(array const& a) {
  const site::turn turn(*a.owner());
  const detail::view matrix = isolated(a);
  const without_gil building;
  a.owner()->engine().run(ir::in_place(ops::cholesky, {matrix}));
}

void factor_lu(array const& a, array const& pivots, array const& permutation) {
  const site::turn turn(*a.owner());
  const std::array views{isolated(a), isolated(pivots), isolated(permutation)};
  const without_gil building;
  a.owner()->engine().run(ir::in_place(ops::lu, {views[0], views[1], views[2]}));
}

}  // namespace atidlas::python

#include "runtime/fault_watch.hpp"

#include <fmt/core.h>

#include <atidlas/error.hpp>
#include <utility>

#include "ir/arguments.hpp"

namespace atidlas::runtime {

cl_mem fault_watch::record(memory_pool& pool) {
  if (!record_) {
    driver::buffer fresh = pool.allocate(sizeof(ir::fault_record));
    queue_->zero(fresh.get(), sizeof(ir::fault_record));
    record_ = std::move(fresh);
  }
  return record_.get();
}

void fault_watch::report() {
  if (!unread_.exchange(false)) return;
  ir::fault_record fault;
  try {
    queue_->read(record_.get(), 0, sizeof fault, &fault);
  } catch (error const&) {
    unread_ = true;
    throw;
  }
  if (fault.raised == 0) return;
  queue_->zero(record_.get(), sizeof fault);
  throw shape_error(
      fmt::format("an earlier take_rows, take_cols or sum_rows_by met the index {}, which is not "
                  "at least 0 and below {}; it took zeros, or its row was left out",
                  fault.index, fault.extent));
}

}  // namespace atidlas::runtime

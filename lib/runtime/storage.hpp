#pragma once

#include <atidlas/detail/node.hpp>
#include <memory>

#include "core/view.hpp"
#include "runtime/engine.hpp"

namespace atidlas {

struct detail::storage {
  std::shared_ptr<runtime::engine> engine;
  driver::buffer memory;
  runtime::buffer_claim claim;
  mutable bool is_exposed = false;  ///< The application has asked for the buffer.
};

namespace runtime {

using detail::storage;

/// New memory for a dense view, which is pointed at it.
std::shared_ptr<const storage> allocate(std::shared_ptr<engine> const& owner, core::view& elements);

/// A share in the application's buffer that a view is of, once it is checked to lie inside.
std::shared_ptr<const storage> adopt(std::shared_ptr<engine> const& owner, core::view& elements);

// Host memory is dense, in the layout of the view. A view with gaps goes through scratch.
void zero(engine& e, core::view const& dense);
void upload(engine& e, core::view const& to, void const* from);
void download(engine& e, core::view const& from, void* to);
/// Of a tree of rank 0.
void download_value(engine& e, element_type type, ir::flat_tree tree, void* to);

}  // namespace runtime
}  // namespace atidlas

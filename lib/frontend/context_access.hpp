#pragma once

#include <atidlas/context.hpp>
#include <memory>
#include <utility>

namespace atidlas::detail {

/// The way between a context and its engine, which users have no business with.
struct context_access {
  static std::shared_ptr<runtime::engine> const& engine_of(context const& c) { return c.engine_; }
  static context context_of(std::shared_ptr<runtime::engine> e) { return context(std::move(e)); }
};

}  // namespace atidlas::detail

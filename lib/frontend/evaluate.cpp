#include <fmt/core.h>

#include <algorithm>
#include <atidlas/detail/array_handle.hpp>
#include <atidlas/error.hpp>
#include <atidlas/statement.hpp>

#include "core/text.hpp"
#include "frontend/context_access.hpp"
#include "runtime/storage.hpp"

namespace atidlas::detail {
namespace {

using engine_pointer = std::shared_ptr<runtime::engine>;

/// The engine that `known`, if there is one, and all the tree's arrays share; else the default.
engine_pointer const& common_engine(engine_pointer const* known, flat_tree tree) {
  for (node const& n : tree) {
    if (n.owner == nullptr) continue;
    if (known == nullptr) known = &n.owner->engine;
    if (*known != n.owner->engine) {
      throw device_error(
          fmt::format("a statement mixes arrays of two contexts, one on {} and another on {}; make "
                      "them all on one, or "
                      "copy through the host with to_host()",
                      (*known)->device().name(), n.owner->engine->device().name()));
    }
  }
  return known != nullptr ? *known : context_access::engine_of(default_context());
}

engine_pointer const& common_engine(array_handle const& target, flat_tree tree) {
  return common_engine(target.owner() != nullptr ? &target.owner()->engine : nullptr, tree);
}

/// Whether the tree is a bare array that never had storage, which needs no device to copy.
bool is_blank(flat_tree tree) {
  return tree.back().code == op::array && tree.back().owner == nullptr;
}

array_handle evaluate_on(engine_pointer const& engine, element_type type, layout order,
                         flat_tree tree) {
  const shape size = tree.back().size;
  if (is_open(size)) {
    throw shape_error(
        fmt::format("cannot make an array of a {} broadcast, which has no size of its own; assign "
                    "it to a matrix that has one",
                    core::describe(size)));
  }
  array_handle result(type, size, order, context_access::context_of(engine));
  engine->run(result.elements(), tree);
  return result;
}

}  // namespace

void evaluate(array_handle const& target, flat_tree tree) {
  common_engine(target, tree)->run(target.elements(), tree);
}

void evaluate(array_handle const& target, flat_tree tree, given_parameters const& parameters) {
  common_engine(target, tree)->run(target.elements(), tree, &parameters);
}

std::string explain(array_handle const& target, flat_tree tree,
                    given_parameters const* parameters) {
  return common_engine(target, tree)->explain(target.elements(), tree, parameters);
}

void evaluate_resizing(array_handle& target, layout order, flat_tree tree) {
  const shape size = tree.back().size;
  if (target.owner() == nullptr && !is_open(size)) {
    target = evaluate_new(target.elements().type, order, tree, nullptr);
  } else if (size == target.size() || is_open(size)) {
    evaluate(target, tree);
  } else {
    target = evaluate_on(common_engine(target, tree), target.elements().type, order, tree);
  }
}

array_handle evaluate_new(element_type type, layout order, flat_tree tree, context const* where) {
  if (where == nullptr && is_blank(tree)) return {type, tree.back().size};
  return evaluate_on(
      common_engine(where != nullptr ? &context_access::engine_of(*where) : nullptr, tree), type,
      order, tree);
}

}  // namespace atidlas::detail

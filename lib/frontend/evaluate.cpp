#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atidlas/detail/array_handle.hpp>
#include <atidlas/detail/lines.hpp>
#include <atidlas/error.hpp>
#include <atidlas/statement.hpp>
#include <tuple>

#include "core/text.hpp"
#include "frontend/context_access.hpp"
#include "frontend/doubling.hpp"
#include "frontend/recording.hpp"
#include "runtime/storage.hpp"

namespace atidlas::detail {
namespace {

using engine_pointer = std::shared_ptr<runtime::engine>;

/// Checks that `owner`, if there is one, is of the engine that is `known`, or makes it known.
void join(engine_pointer const*& known, storage const* owner) {
  if (owner == nullptr) return;
  if (known == nullptr) known = &owner->engine;
  if (*known == owner->engine) return;
  throw device_error(
      fmt::format("a statement mixes arrays of two contexts, one on {} and another on {}; make "
                  "them all on one, or copy through the host with to_host()",
                  (*known)->device().name(), owner->engine->device().name()));
}

engine_pointer const& or_default(engine_pointer const* known) {
  return known != nullptr ? *known : context_access::engine_of(default_context());
}

/// The engine that `where`, if given, and all the tree's arrays share; else the default.
engine_pointer const& common_engine(context const* where, flat_tree tree) {
  engine_pointer const* known = where != nullptr ? &context_access::engine_of(*where) : nullptr;
  for (node const& n : tree) join(known, n.owner);
  return or_default(known);
}

engine_pointer const& common_engine(flat_statements statements) {
  engine_pointer const* known = nullptr;
  for (flat_statement const& s : statements) {
    join(known, s.target->owner());
    for (node const& n : s.tree) join(known, n.owner);
  }
  return or_default(known);
}

bool has_double(runtime::engine const& on) { return on.device().limits().has_double; }

/// What `record` takes.
template <class... Arguments>
class unrecorded final : public runtime::graph_source {
 public:
  explicit unrecorded(Arguments const&... arguments) : arguments_(arguments...) {}

  void describe(runtime::graph_key& key) const override {
    std::apply([&](auto const&... each) { detail::describe(key, each...); }, arguments_);
  }
  ir::graph const& graph() override {
    graph_.clear();
    std::apply([&](auto const&... each) { record(graph_, each...); }, arguments_);
    return graph_;
  }

 private:
  std::tuple<Arguments const&...> arguments_;
  ir::graph graph_;
};

void run(runtime::engine& on, view const& target, flat_tree tree) {
  const bool doubles = has_double(on);
  unrecorded statement(target, tree, doubles);
  on.run(statement);
}

void download_value(runtime::engine& on, element_type type, flat_tree tree, void* to) {
  runtime::with_dense_twin(on, {.type = type, .size = {1, 1}}, [&](view const& twin) {
    run(on, twin, tree);
    runtime::download(on, twin, to);
  });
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
  run(*engine, result.elements(), tree);
  return result;
}

}  // namespace

context context_of(flat_tree tree) {
  return context_access::context_of(common_engine(nullptr, tree));
}

void evaluate(array_handle const& target, flat_tree tree) {
  run(*common_engine({{&target, tree}}), target.elements(), tree);
}

void evaluate(flat_statements statements, given_parameters const* parameters) {
  runtime::engine& engine = *common_engine(statements);
  const bool doubles = has_double(engine);
  unrecorded all(statements, doubles);
  engine.run(all, parameters);
}

void evaluate_results(flat_statements statements) {
  runtime::engine& engine = *common_engine(statements);
  ir::graph graph;
  record_results(graph, statements, has_double(engine));
  engine.run(graph);
}

std::string explain(flat_statements statements, given_parameters const* parameters) {
  runtime::engine& engine = *common_engine(statements);
  ir::graph graph;
  record(graph, statements, has_double(engine));
  return engine.explain(graph, parameters);
}

void evaluate_resizing(array_handle& target, layout order, flat_tree tree) {
  const shape size = tree.back().size;
  if (target.owner() == nullptr && !is_open(size)) {
    target = evaluate_new(target.elements().type, order, tree, nullptr);
  } else if (size == target.size() || is_open(size)) {
    evaluate(target, tree);
  } else {
    target = evaluate_on(common_engine({{&target, tree}}), target.elements().type, order, tree);
  }
}

array_handle evaluate_new(element_type type, layout order, flat_tree tree, context const* where) {
  if (where == nullptr && is_blank(tree)) return {type, tree.back().size};
  return evaluate_on(common_engine(where, tree), type, order, tree);
}

array_handle evaluate_scalar(element_type type, flat_tree tree, context const* where) {
  engine_pointer const& engine = common_engine(where, tree);
  array_handle result(type, {1, 1}, layout::column_major, context_access::context_of(engine));
  run(*engine, result.elements(), tree);
  return result;
}

void read_scalar(element_type type, flat_tree tree, void* to) {
  runtime::engine& engine = *common_engine(nullptr, tree);
  if (!is_double(type) || !falls_back_to_float(tree, type, has_double(engine)))
    return download_value(engine, type, tree, to);
  // A double was asked for, and the device has none.
  std::array<float, 2> parts{};
  download_value(engine, single_in(type), tree, parts.data());
  std::copy_n(parts.begin(), is_complex(type) ? 2 : 1, static_cast<double*>(to));
}

}  // namespace atidlas::detail

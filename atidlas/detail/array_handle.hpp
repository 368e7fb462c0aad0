#pragma once

#include <atidlas/context.hpp>
#include <atidlas/detail/node.hpp>
#include <atidlas/detail/view.hpp>
#include <cstddef>
#include <iosfwd>
#include <memory>
#include <utility>

namespace atidlas::detail {

/// A view that keeps its storage alive: what every array is, and every leaf of an expression.
class array_handle {
 public:
  static constexpr std::size_t node_count = 1;

  /// No elements and no context.
  array_handle(element_type type, shape size) : view_{.type = type, .size = size} {}
  /// New storage, with undefined contents.
  array_handle(element_type type, shape size, layout order, atidlas::context const& where);
  /// An application's buffer.
  array_handle(view const& wrapped, atidlas::context const& where);
  /// Other elements of the storage of `whole`.
  array_handle(array_handle const& whole, view const& part)
      : view_(part), storage_(whole.storage_) {}

  view const& elements() const { return view_; }
  shape size() const { return view_.size; }
  std::int64_t const& count() const { return count_; }
  std::int64_t offset() const { return view_.offset; }
  storage const* owner() const { return storage_.get(); }
  atidlas::context context() const;
  /// Whether a view, an expression or the application may be holding on to the storage.
  bool is_shared() const;
  /// The buffer, for the application.
  cl_mem expose() const;

  node* write(node* out) const {
    *out = {
        .code = op::array, .type = view_.type, .size = size(), .array = &view_, .owner = owner()};
    return out + 1;
  }

  // Host memory is dense, in the order of `layout_of(elements())`. All but `zero` wait.
  void zero() const;
  void upload(void const* from, std::size_t count) const;
  void download(void* to, std::size_t count) const;
  // The same in a given order, which takes a copy on the device if that is the other one.
  void upload(void const* from, std::size_t count, layout order) const;
  void download(void* to, std::size_t count, layout order) const;
  void print(std::ostream& out, int rank) const;

 private:
  view view_;
  std::int64_t count_ = view_.size.rows * view_.size.cols * view_.size.batches;
  std::shared_ptr<const storage> storage_;
};

/// For new host memory that is about to be filled. If it is large, its pages then come sooner.
void expect_filling(void* memory, std::size_t bytes);

/// Throws `shape_error` unless row `i` of a matrix written out in braces is as long as the first.
void check_row_length(std::size_t i, std::size_t length, std::size_t first_length);

/// The context that a tree's arrays share, or the default one if it has none.
context context_of(flat_tree tree);

/// Enqueues `target = tree`.
void evaluate(array_handle const& target, flat_tree tree);

/// The same for an array that owns its storage, which is replaced if the shape differs.
void evaluate_resizing(array_handle& target, layout order, flat_tree tree);

/// Whether assigning `source` would write into the storage that `target` has.
bool keeps_storage(array_handle const& target, array_handle const& source);

/// A new array that holds `tree`: on `where` if given, else on its operands' context.
array_handle evaluate_new(element_type type, layout order, flat_tree tree,
                          atidlas::context const* where);

/// The same for a tree of rank 0, as one element.
array_handle evaluate_scalar(element_type type, flat_tree tree, atidlas::context const* where);

/// Evaluates a tree of rank 0 into host memory, and waits for it.
void read_scalar(element_type type, flat_tree tree, void* to);

}  // namespace atidlas::detail

#pragma once

#include <memory>
#include <string>
#include <tuple>
#include <vector>

namespace atidlas::platform {

/// A loaded library. Its names stay local, so nothing else comes to be bound to them.
class shared_library {
 public:
  /// Throws `error`, with the loader's reason.
  explicit shared_library(char const* path);

  /// Null if neither it nor a library that it depends on has the symbol.
  void* find(char const* symbol) const;

  /// Lets go of it, and leaves it loaded for good.
  void keep_loaded() { std::ignore = handle_.release(); }

  /// Where the loader looks for this program's libraries, in its order.
  static std::vector<std::string> search_path();

 private:
  std::unique_ptr<void, int (*)(void*)> handle_;
};

}  // namespace atidlas::platform

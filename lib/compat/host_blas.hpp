#pragma once

#include <array>
#include <cstddef>

#include "compat/routine_table.hpp"

namespace atidlas::compat {

// Fortran returns a complex number as C does, which a std::complex need not be.
__extension__ using complex_float = _Complex float;
__extension__ using complex_double = _Complex double;

/// The BLAS that `ATIDLAS_HOST_BLAS` names, or else the system's.
///
/// It is loaded along with this library and never changes. So a call takes no lock, and a fork
/// cannot come upon it half loaded.
class host_blas {
 public:
  /// Does nothing a second time. It is for a call from a constructor that runs before ours.
  static void load();

  /// Null if it lacks that routine, or if there is no host BLAS.
  static void* find(language in, entry const& which) { return slot_of(in, which); }
  /// Whether it is netlib's, whose plain loops any device beats.
  static bool is_reference() { return is_reference_; }
  /// Why `find` gives null, as a clause.
  static char const* absence() { return absence_; }

 private:
  static void*& slot_of(language in, entry const& which) {
    return functions_[which.row][index_of(which.type)][static_cast<std::size_t>(in)];
  }
  /// Throws `error` with the reason why the library will not do.
  static void adopt(char const* path);

  using by_language = std::array<void*, 2>;
  // NOLINTBEGIN(*-avoid-non-const-global-variables, readability-identifier-naming)
  static inline std::array<std::array<by_language, blas_types.size()>, routines.size()>
      functions_{};
  static inline bool is_reference_ = false;
  static inline char const* absence_ = nullptr;
  // NOLINTEND(*-avoid-non-const-global-variables, readability-identifier-naming)
};

}  // namespace atidlas::compat

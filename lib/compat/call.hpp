#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include "compat/routines.hpp"
#include "compat/term.hpp"
#include "planner/planner.hpp"

namespace atidlas::compat {

using planning::sequence;

/// One argument, from any interface.
struct argument {
  /// A size, a flag's letter in Fortran, or an array's leading dimension or increment.
  std::int64_t number = 0;
  void* address = nullptr;  ///< Of a scalar or an array, or else an array's `cl_mem`.
  std::int64_t offset = 0;
};

/// An enumerator, of those that count up from `first` and mean `letters`.
constexpr argument enumerated(std::int64_t value, std::int64_t first, std::string_view letters) {
  return {value >= first && value - first < std::ssize(letters) ? letters[value - first] : '\0'};
}

/// A routine in one of its types, and the name that an interface has for it.
struct entry {
  std::size_t row;  ///< In `routines()`.
  element_type type;
  char const* name;
};

/// Thrown for an invalid argument, before anything is written. Each interface has its own codes.
struct refusal {
  enum class fault : std::uint8_t { value, step, handle, context, extent };

  parameter const* culprit;
  fault what;
};

/// What differs between calls on host memory and calls on buffers.
class executor {
 public:
  /// Whether a size of zero is an error, and at level 1 an increment of zero too.
  virtual bool is_strict() const = 0;
  /// Gives `first` its memory and offset, or refuses an array of fewer than `extent` elements.
  virtual void locate(parameter const& which, argument const& given, std::int64_t extent,
                      operand& first) const = 0;
  /// Every view in the statements is an `operand`.
  virtual void run(std::span<const ir::statement> statements, sequence order) = 0;

 protected:
  ~executor() = default;
};

struct assignment {
  operand const& target;
  term value;
};

/// A routine's arguments, as its body sees them. Flags and sizes are checked at once, and each
/// array when it is asked for. So a body asks for them all, in their order, before it does anything
/// else.
class call {
 public:
  /// Checks the arguments, and runs the body.
  static void make(entry const& which, std::span<const argument> arguments, executor& on);

  element_type type() const { return type_; }
  bool conjugates() const { return routine_->has == trait::conjugates; }
  bool has(slot s) const { return place(s) >= 0; }
  char flag(slot s) const { return static_cast<char>(given(s).number); }
  std::int64_t size(slot s) const { return std::max<std::int64_t>(given(s).number, 0); }
  std::int64_t increment(slot s) const { return given(s).number; }
  scalar value(slot s) const;
  element_type type_of(slot s) const { return described(s).type_in(type_); }

  operand cells(slot s, std::int64_t count = 1) const;
  operand vector(slot s, std::int64_t length) const;
  operand matrix(slot s, shape size) const;
  operand banded(slot s, shape size, core::band widths) const;
  /// As `uplo` and `diag` say, in the storage that the routine has: full, packed or banded.
  operand triangle(slot s, std::int64_t side) const;
  /// The symmetric or Hermitian matrix of that triangle.
  operand mirrored(slot s, std::int64_t side) const;

  void assign(operand const& target, term const& value);
  void assign(sequence order, std::initializer_list<assignment> assignments);

 private:
  call(entry const& which, std::span<const argument> arguments, executor& on);

  int place(slot s) const { return places_[static_cast<std::size_t>(s)]; }
  argument const& given(slot s) const { return arguments_[place(s)]; }
  parameter const& described(slot s) const { return routine_->padded_parameters[place(s)]; }
  bool is_valid(parameter const& p, std::int64_t value) const;
  bool is_row_major() const { return flag(slot::order) == 'R'; }
  std::int64_t leading_dimension(slot s, std::int64_t rows) const;
  /// The first element of an array of `lines` runs, which start `step` apart. The last has
  /// `length`.
  operand located(slot s, std::int64_t lines, std::int64_t step, std::int64_t length) const;

  routine const* routine_;
  element_type type_;
  std::span<const argument> arguments_;
  executor* executor_;
  std::array<std::int8_t, slot_count> places_{};
};

}  // namespace atidlas::compat

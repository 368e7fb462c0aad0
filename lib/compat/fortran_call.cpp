#include "compat/fortran_call.hpp"

#include <tuple>

#include "compat/host_blas.hpp"

namespace atidlas::compat {
namespace {

// Fortran takes every argument by address, and then the length of each flag. The caller clears the
// stack, so one signature with room for the most serves all routines.
using word = std::uintptr_t;
using words = std::array<word, 15>;

// NOLINTBEGIN(*-reinterpret-cast)
word address(void const* of) { return reinterpret_cast<word>(of); }

template <class Result>
Result invoke(void* function, words const& passed) {
  return std::apply(
      [&](auto... each) {
        return reinterpret_cast<Result (*)(decltype(each)...)>(function)(each...);
      },
      passed);
}
// NOLINTEND(*-reinterpret-cast)

template <class Result>
void store(void* to, void* function, words const& passed) {
  *static_cast<Result*>(to) = invoke<Result>(function, passed);
}

}  // namespace

fortran_call::fortran_call(entry const& which, std::span<const argument> values) : which_(which) {
  for (std::size_t i = 0; i < values.size(); ++i)
    (*this)[called().padded_parameters[i].id] = values[i];
}

routine const& fortran_call::called() const { return routines[which_.row]; }

void fortran_call::make_as(std::size_t row) const {
  routine const& r = routines[row];
  std::array<int, slot_count> numbers{};
  std::array<char, slot_count> letters{};
  words passed{};
  passed.fill(1);  // What is not overwritten is the lengths.
  std::size_t count = 0;
  for (parameter const& p : r.parameters()) {
    if (p.id == slot::order || p.is == kind::result || p.is == kind::scratch) continue;
    argument const& given = (*this)[p.id];
    int const& number = numbers[r.place(p.id)] = static_cast<int>(given.number);
    char const& letter = letters[r.place(p.id)] = static_cast<char>(given.number);
    const bool is_number = p.is == kind::size || p.is == kind::bandwidth;
    passed[count++] = p.is == kind::flag ? address(&letter)
                      : is_number        ? address(&number)
                                         : address(given.address);
    if (p.is == kind::strided) passed[count++] = address(&number);
  }

  void* const function = host_blas::find(language::fortran, {row, type()});
  const std::optional<element_type> result = r.result_in(type());
  if (!result) return invoke<void>(function, passed);
  void* const to = (*this)[slot::result].address;
  switch (*result) {
    case element_type::f32: return store<float>(to, function, passed);
    case element_type::f64: return store<double>(to, function, passed);
    case element_type::c64: return store<complex_float>(to, function, passed);
    case element_type::c128: return store<complex_double>(to, function, passed);
    default: return store<int>(to, function, passed);
  }
}

}  // namespace atidlas::compat

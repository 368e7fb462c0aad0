#include "core/components.hpp"

#include <cstring>
#include <type_traits>

#include "core/element_types.hpp"

namespace atidlas::core {
namespace {

/// Calls `use` with a value of the type's real part.
template <class Use>
auto with_component(element_type type, Use use) {
  return with_host_type(type, [&]<class T>(T value) {
    if constexpr (std::is_same_v<T, bool>) {
      return use(std::uint8_t{});
    } else if constexpr (requires { value.real(); }) {
      return use(value.real());
    } else {
      return use(value);
    }
  });
}

/// What a component is converted through.
template <class T>
using widened = std::conditional_t<std::is_arithmetic_v<T>, double, float>;

}  // namespace

std::string bytes_of(element_type type, std::span<const double> components) {
  return with_component(type, [&]<class T>(T) {
    std::string bytes(components.size() * sizeof(T), '\0');
    for (std::size_t i = 0; i < components.size(); ++i) {
      const auto value = static_cast<T>(static_cast<widened<T>>(components[i]));
      std::memcpy(&bytes[i * sizeof(T)], &value, sizeof(T));
    }
    return bytes;
  });
}

double component(element_type type, std::string_view bytes, std::size_t index) {
  return with_component(type, [&]<class T>(T value) -> double {
    std::memcpy(static_cast<void*>(&value), &bytes.at(index * sizeof(T)), sizeof(T));
    return static_cast<widened<T>>(value);
  });
}

}  // namespace atidlas::core

#include <fmt/ranges.h>

#include <boost/core/demangle.hpp>
#include <chrono>
#include <cmath>
#include <complex>
#include <functional>
#include <iostream>
#include <set>
#include <sstream>
#include <string>
#include <typeinfo>
#include <vector>

#include "five_point.hpp"
#include "support/devices.hpp"
#include "support/sandbox.hpp"

// The examples of docs/reference.md. All are compiled. Most need a kernel of their own, so the
// quick run checks the results of only those sections that need next to none.

namespace test {
namespace {

std::string list_of(std::int64_t size, std::function<std::string(std::int64_t)> const& element) {
  std::vector<std::string> elements;
  elements.reserve(size);
  for (std::int64_t i = 0; i < size; ++i) elements.push_back(element(i));
  return fmt::format("[{}]", fmt::join(elements, ", "));
}

// A value, as the page writes it.

template <class T>
std::string shown(T const& value) {
  return fmt::format("{}", value);
}

std::string shown(float value) { return fmt::format("{:.3g}", value); }

std::string shown(std::complex<float> value) {
  return fmt::format("{:.3g}{:+.3g}i", value.real(), value.imag());
}

std::string shown(std::vector<float> const& values) {
  return list_of(std::ssize(values), [&](auto i) { return shown(values[i]); });
}

template <ad::detail::array_like E>
std::string shown(E const& e) {
  using value = typename E::value_type;
  if constexpr (E::rank == 0) {
    return shown(e.get());
  } else if constexpr (ad::detail::tensor_like<E> && E::rank == 3) {
    return shown(ad::batch<value>(e));
  } else if constexpr (!ad::detail::stored<E>) {
    return shown(std::conditional_t<E::rank == 1, ad::vector<value>, ad::matrix<value>>(e));
  } else if constexpr (E::rank == 1) {
    return list_of(e.size(), [&](auto i) { return shown(e.at(i)); });
  } else if constexpr (E::rank == 2) {
    return list_of(e.rows(), [&](auto i) {
      return list_of(e.cols(), [&](auto j) { return shown(e.at(i, j)); });
    });
  } else {
    return list_of(e.count(), [&](auto i) { return shown(e[i]); });
  }
}

std::string outcome(std::function<std::string()> const& example) {
  try {
    return example();
  } catch (ad::error const& error) {
    const std::string name = boost::core::demangle(typeid(error).name());
    return "throws " + name.substr(name.rfind(':') + 1);
  }
}

struct operands {
#include "reference_1.inc"
};

class examples : operands {
 public:
  void check_all() {
#include "reference_checked.inc"
  }

  [[maybe_unused]] void only_compiled(ad::kernel_form const& form) {
#include "reference_compiled.inc"
  }

 private:
  void check(std::string const& section, std::string_view text, std::string_view result,
             std::function<std::string()> const& example) {
    static const std::set<std::string> quick{
        "Arrays", "Members of arrays and views", "Views", "Devices", "Contexts", "OpenCL objects",
        "Errors", "Writing a template"};
    if (!exhaustive() && !quick.contains(section)) return;
    operands::operator=({});
    EXPECT_EQ(outcome(example), result) << text;
  }
};

TEST(Reference, EachExampleGivesItsResult) { examples().check_all(); }

}  // namespace
}  // namespace test

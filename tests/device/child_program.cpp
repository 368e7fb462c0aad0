// A user's program, for the tests of what happens in a whole process. It multiplies, loads the
// profiles that its arguments name, and multiplies again.

#include <atidlas/atidlas.hpp>
#include <iostream>
#include <span>

namespace ad = atidlas;

namespace {
ad::matrix<float> never_released;  // NOLINT(*-avoid-non-const-global-variables, cert-err58-cpp)
}

int main(int argc, char** argv) try {
  const ad::context own(ad::default_context().device());
  const ad::matrix<float> a({{1, 2}, {3, 4}}, own);
  never_released = a * a;
  for (char const* const path : std::span(argv, argc).subspan(1)) {
    try {
      ad::load_profiles(path);
    } catch (ad::profile_error const& e) {
      std::cout << e.what() << '\n';
    }
  }

  never_released = a * a;
  std::cout << never_released.at(1, 1) << " after " << own.statistics().compilations
            << " compilations\n";
  never_released = a * a;  // Still under way at exit.
} catch (std::exception const& e) {
  std::cout << e.what() << '\n';
  return 1;
}

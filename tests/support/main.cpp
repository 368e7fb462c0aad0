#include <gmock/gmock.h>

#include "support/sandbox.hpp"

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  // The profiles of whoever runs the tests must not decide which kernels they exercise.
  const test::temporary_folder home;
  const test::scoped_variable no_own_profiles("XDG_DATA_HOME", home.path().string());
  const test::scoped_variable no_named_profiles("ATIDLAS_PROFILES", "");
  return RUN_ALL_TESTS();
}

#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string_view>

namespace test {

/// Counts the OpenCL calls that a seam lets through, to tell how many objects are still held.
class ledger {
 public:
  void note(std::string_view call) { ++calls_[call]; }
  int count(std::string_view call) { return calls_[call]; }

  int programs_held() {
    return count("clCreateProgramWithSource") + count("clCreateProgramWithBinary") -
           count("clReleaseProgram");
  }

  void expect_nothing_held() {
    EXPECT_EQ(count("clReleaseContext"), count("clCreateContext") + count("clRetainContext"));
    EXPECT_EQ(count("clReleaseCommandQueue"),
              count("clCreateCommandQueue") + count("clRetainCommandQueue"));
    EXPECT_EQ(count("clReleaseMemObject"), count("clCreateBuffer") + count("clCreateImage"));
    EXPECT_EQ(programs_held(), 0);
  }

 private:
  std::map<std::string_view, int> calls_;
};

}  // namespace test

#pragma once

#include <CL/cl.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "driver/seam.hpp"

// Every OpenCL call goes through these, so that each is checked and a test can fail any of them.

/// Their first two arguments: the name of an OpenCL function, and the function.
#define OPENCL(function) #function, function

namespace atidlas::driver {

/// Throws `out_of_memory` or `failed_call`, naming the call and the status.
[[noreturn]] void fail(std::string_view name, cl_int status);

/// What the active seam makes of a call.
cl_int intercept(std::string_view name);

/// Returns the status.
template <class Function, class... Arguments>
cl_int attempt(std::string_view name, Function function, Arguments... arguments) {
  if (seam::active != nullptr && seam::active->call) {
    if (const cl_int status = intercept(name); status != CL_SUCCESS) return status;
  }
  return function(arguments...);
}

template <class Function, class... Arguments>
void call(std::string_view name, Function function, Arguments... arguments) {
  if (const cl_int status = attempt(name, function, arguments...); status != CL_SUCCESS) {
    fail(name, status);
  }
}

/// For the functions that return an object, and their status through a last argument.
template <class Function, class... Arguments>
auto create(std::string_view name, Function function, Arguments... arguments) {
  std::invoke_result_t<Function, Arguments..., cl_int*> object = nullptr;
  call(name, [&] {
    cl_int status = CL_SUCCESS;
    object = function(arguments..., &status);
    return status;
  });
  return object;
}

/// For the `clGet...Info` functions, where the answer has a fixed size.
template <class T, class Function, class... Arguments>
T query(std::string_view name, Function function, Arguments... arguments) {
  T answer{};
  call(name, function, arguments..., sizeof(T), &answer, nullptr);  // NOLINT(*-sizeof-expression)
  return answer;
}

template <class T, class Function, class... Arguments>
std::vector<T> query_list(std::string_view name, Function function, Arguments... arguments) {
  std::size_t bytes = 0;
  call(name, function, arguments..., 0, nullptr, &bytes);
  std::vector<T> answer(bytes / sizeof(T));  // NOLINT(*-sizeof-expression)
  call(name, function, arguments..., bytes, answer.data(), nullptr);
  return answer;
}

template <class Function, class... Arguments>
std::string query_text(std::string_view name, Function function, Arguments... arguments) {
  std::vector<char> characters = query_list<char>(name, function, arguments...);
  characters.push_back('\0');
  return characters.data();
}

}  // namespace atidlas::driver

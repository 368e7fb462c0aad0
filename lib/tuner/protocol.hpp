#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "runtime/command_list.hpp"
#include "runtime/program_cache.hpp"

// What the tuner and its workers say to each other. A worker knows nothing of templates or graphs:
// it is sent source, a command list and data. Both ends are one build, so numbers go as they are.

namespace atidlas::tuner {

struct program_text {
  std::string source;
  runtime::signature arguments{};

  // Jobs are compared as they are encoded, so a struct's padding must stay out.
  auto fields() { return std::tie(source, arguments.numbers_bytes, arguments.ends_with_image); }
};

/// All that it takes to run some statements once, on the data that were loaded.
struct job {
  std::vector<program_text> programs{};
  runtime::command_list list{};
  std::vector<int> program_of{};  ///< Each command's.

  auto fields() { return std::tie(programs, list, program_of); }
};

struct buffer_contents {
  std::int64_t bytes = 0;
  std::string pattern{};  ///< It is repeated to fill the buffer. If empty, any contents will do.
  bool written = false;

  auto fields() { return std::tie(bytes, pattern, written); }
};

struct request {
  enum class action : std::uint8_t { build, load, time, read };

  action what = action::build;
  job work{};                           ///< To build or to time.
  std::vector<buffer_contents> data{};  ///< To load.
  int repeats = 1;

  auto fields() { return std::tie(what, work, data, repeats); }
};

struct reply {
  std::string refusal{};  ///< Empty if all went well.
  double seconds = 0;
  std::vector<std::string> contents{};  ///< Of each buffer that is written; empty for the others.

  auto fields() { return std::tie(refusal, seconds, contents); }
};

/// Calls `move(address, size)` for each run of bytes in a value. It may read them or write them.
template <class T, class Move>
void transfer(T& value, Move move) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    move(&value, sizeof value);
  } else if constexpr (requires { value.fields(); }) {
    std::apply([&](auto&... field) { (transfer(field, move), ...); }, value.fields());
  } else {
    std::size_t size = value.size();
    move(&size, sizeof size);
    value.resize(size);
    if constexpr (std::is_same_v<T, std::string>) {
      move(value.data(), size);
    } else {
      for (auto& element : value) transfer(element, move);
    }
  }
}

template <class Message>
std::string encoded(Message message) {
  std::string bytes;
  transfer(message, [&](void const* from, std::size_t size) {
    bytes.append(static_cast<char const*>(from), size);
  });
  return bytes;
}

template <class Message>
Message decoded(std::string_view bytes) {
  Message message;
  transfer(message, [&](void* to, std::size_t size) {
    bytes.remove_prefix(bytes.copy(static_cast<char*>(to), size));
  });
  return message;
}

}  // namespace atidlas::tuner

#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

#include "tuner/sampler.hpp"

namespace atidlas::tuner {

/// The trials of one task, written down as they are made, so that a run that is killed loses
/// none. Like the kernel cache it only saves time: a line that cannot be read or written is left
/// out.
class journal {
 public:
  struct line {
    std::size_t workload;
    trial outcome;
  };

  explicit journal(std::filesystem::path file);

  /// What earlier runs wrote.
  std::span<const line> earlier() const { return earlier_; }
  bool was_finished() const { return was_finished_; }

  void note(line const& l) const;
  void finish() const;

 private:
  std::filesystem::path file_;
  std::vector<line> earlier_;
  bool was_finished_ = false;
};

}  // namespace atidlas::tuner

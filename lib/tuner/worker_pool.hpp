#pragma once

#include <atidlas/device.hpp>
#include <atidlas/error.hpp>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "platform/child_process.hpp"
#include "tuner/protocol.hpp"
#include "tuner/workload.hpp"

namespace atidlas::tuner {

using seconds = std::chrono::duration<double>;
using moment = std::chrono::time_point<std::chrono::steady_clock, seconds>;

inline moment now() { return std::chrono::steady_clock::now(); }

/// The limit for what is known to work.
inline constexpr seconds ample{120};

enum class fault : std::uint8_t { refused, crashed, timed_out, wrong };

/// What a job that cannot be used throws.
struct rejection : error {
  rejection(fault what, std::string const& why) : error(why), kind(what) {}

  fault kind;
};

/// What anything throws when the deadline has come.
struct out_of_time : std::exception {};

/// Builds and runs jobs in workers. One that crashes or overruns its limit is replaced.
///
/// All the workers build at once. The first also runs jobs, and meanwhile the others are idle, so
/// that they take nothing from a CPU that is being timed.
class worker_pool {
 public:
  /// Compiled kernels go in `folder`.
  worker_pool(device const& target, std::filesystem::path const& folder);

  std::size_t workers() const { return stations_.size(); }
  void set_deadline(moment deadline) { deadline_ = deadline; }

  /// Another deadline, while it lives.
  class interim_deadline {
   public:
    interim_deadline(worker_pool& workers, moment deadline)
        : workers_(&workers), before_(std::exchange(workers.deadline_, deadline)) {}
    interim_deadline(interim_deadline const&) = delete;
    interim_deadline& operator=(interim_deadline const&) = delete;
    ~interim_deadline() { workers_->deadline_ = before_; }

   private:
    worker_pool* workers_;
    moment before_;
  };

  /// Each program has `limit`. One that fails makes its jobs throw when they are run.
  void build(std::span<const job> jobs, seconds limit);
  bool is_built(job const& work) const;

  /// The time for one of `repeats` runs, of a job that was built.
  double time(workload const& w, job const& work, int repeats, seconds limit);
  /// What one run leaves of fresh data.
  std::vector<std::string> results(workload const& w, job const& work, seconds limit);

 private:
  struct station {
    std::optional<platform::child_process> process;
    std::optional<moment> due;  ///< While it has a request.
    std::string building;       ///< A program's digest.
    std::set<std::string> programs;
    workload const* data = nullptr;
  };

  void send(station& s, request r, seconds limit);
  /// A station that has answered or is overdue.
  station& wait();
  /// Throws unless it has answered well.
  static reply receive(station& s);
  reply ask(request r, seconds limit);

  std::size_t device_index_;
  std::string folder_;
  std::vector<station> stations_;
  std::map<std::string, std::optional<rejection>> built_;
  moment deadline_ = moment::max();
};

}  // namespace atidlas::tuner

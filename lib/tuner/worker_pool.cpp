#include "tuner/worker_pool.hpp"

#include <algorithm>

#include "core/paths.hpp"
#include "driver/devices.hpp"
#include "platform/threads.hpp"
#include "runtime/hash.hpp"
#include "tuner/worker.hpp"

namespace atidlas::tuner {
namespace {

std::size_t index_of(device const& target) {
  const std::vector<detail::device_info> all = driver::usable_devices();
  auto found = std::ranges::find(all, target.handle(), &detail::device_info::handle);
  // A sub-device is timed as its parent.
  if (found == all.end()) found = std::ranges::find(all, target.name(), &detail::device_info::name);
  return found - all.begin();
}

/// Each has a context, which on a GPU takes hundreds of MiB.
std::size_t worker_count(device const& target) {
  const std::int64_t room = target.limits().global_memory >> 30;
  return std::clamp<std::int64_t>(std::min<std::int64_t>(platform::usable_cores(), room), 1, 16);
}

}  // namespace

worker_pool::worker_pool(device const& target, std::filesystem::path const& folder)
    : device_index_(index_of(target)),
      folder_(core::text_of(folder)),
      stations_(worker_count(target)) {}

void worker_pool::send(station& s, request r, seconds limit) {
  if (!s.process) {
    constexpr char const* name = "atidlas-worker";
    static const auto program = platform::runnable(name, worker_program());
    // What drivers print of bad candidates is not for the user, and a driver may start a linker.
    s.process.emplace(name, program, std::vector{std::to_string(device_index_), folder_},
                      platform::child_process::manner::isolated);
    s.programs.clear();
    s.data = nullptr;
  }
  s.process->link().send(encoded(std::move(r)));
  s.due = now() + limit;
}

worker_pool::station& worker_pool::wait() {
  while (now() < deadline_) {
    moment first = deadline_;
    std::vector<platform::channel> watched;
    for (station& s : stations_) {
      if (!s.due || !s.process) continue;
      if (*s.due <= now() || s.process->link().is_ready()) return s;
      first = std::min(first, *s.due);
      watched.push_back(s.process->link());
    }
    const auto pause = std::clamp(first - now(), seconds(1e-3), seconds(1));
    platform::channel::any_is_ready(watched, std::chrono::ceil<std::chrono::milliseconds>(pause));
  }
  for (station& s : stations_) {
    if (std::exchange(s.due, std::nullopt)) s.process.reset();
  }
  throw out_of_time();
}

reply worker_pool::receive(station& s) {
  s.due.reset();
  const bool is_late = !s.process || !s.process->link().is_ready();
  const std::optional<std::string> message = is_late ? std::nullopt : s.process->link().receive();
  if (!message) {
    s.process.reset();
    throw is_late ? rejection(fault::timed_out, "it took too long")
                  : rejection(fault::crashed, "it crashed");
  }
  auto answer = decoded<reply>(*message);
  if (!answer.refusal.empty()) throw rejection(fault::refused, answer.refusal);
  return answer;
}

void worker_pool::build(std::span<const job> jobs, seconds limit) {
  std::map<std::string, program_text const*> waiting;
  for (job const& work : jobs) {
    for (program_text const& p : work.programs) waiting.emplace(runtime::digest(p.source), &p);
  }
  std::erase_if(waiting, [&](auto const& each) { return built_.contains(each.first); });
  for (std::size_t left = waiting.size(); left > 0; --left) {
    for (station& s : stations_) {
      if (s.due || waiting.empty()) continue;
      const auto next = waiting.extract(waiting.begin());
      send(s, {.work = {.programs = {*next.mapped()}}}, limit);
      s.building = next.key();
    }
    station& s = wait();
    std::optional<rejection>& outcome = built_[s.building];
    try {
      receive(s);
      s.programs.insert(s.building);
    } catch (rejection const& why) {
      outcome = why;
      s.process.reset();  // The launch that tries a kernel may have spoilt the context.
    }
  }
}

bool worker_pool::is_built(job const& work) const {
  return std::ranges::all_of(work.programs, [&](program_text const& p) {
    return built_.contains(runtime::digest(p.source));
  });
}

reply worker_pool::ask(request r, seconds limit) {
  station& s = stations_.front();
  send(s, std::move(r), limit);
  try {
    return receive(wait());
  } catch (rejection const& why) {
    s.process.reset();
    // A kernel that faults on a GPU fails a call, and every one after it.
    throw why.kind == fault::refused ? rejection(fault::crashed, why.what()) : why;
  }
}

double worker_pool::time(workload const& w, job const& work, int repeats, seconds limit) {
  station& s = stations_.front();
  for (program_text const& p : work.programs) {
    const std::string name = runtime::digest(p.source);
    if (const auto& why = built_.at(name)) throw rejection(*why);
    if (s.process && s.programs.contains(name)) continue;
    ask({.work = {.programs = {p}}}, ample);
    s.programs.insert(name);
  }
  if (s.data != &w) {
    ask({.what = request::action::load, .data = {w.buffers().begin(), w.buffers().end()}}, ample);
    s.data = &w;
  }
  return ask({.what = request::action::time, .work = work, .repeats = repeats}, limit).seconds;
}

std::vector<std::string> worker_pool::results(workload const& w, job const& work, seconds limit) {
  stations_.front().data = nullptr;
  time(w, work, 1, limit);
  return ask({.what = request::action::read}, ample).contents;
}

}  // namespace atidlas::tuner

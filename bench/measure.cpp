#include "measure.hpp"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

namespace bench {
namespace {

using namespace std::chrono_literals;

// Few enough that a driver's queue does not fill up, which would make the host wait for the device.
constexpr int most_calls_per_batch = 200;
// Idle OpenBLAS threads spin for some tens of milliseconds, on the cores that the next one needs.
constexpr auto rest_on_a_cpu = 100ms;

double seconds_per_call(contender const& c, int calls) { return c.time(calls) / calls; }

/// As many as take about `seconds`.
int calls_per_batch(contender const& c, double seconds) {
  return static_cast<int>(std::clamp<double>(seconds / c.time(1), 1, most_calls_per_batch));
}

quartiles quartiles_of(std::vector<double> samples) {
  std::ranges::sort(samples);
  const std::size_t last = samples.size() - 1;
  return {samples[last / 4], (samples[last / 2] + samples[last - last / 2]) / 2,
          samples[last - last / 4]};
}

}  // namespace

timer timed(std::function<void()> enqueue, std::function<void()> wait) {
  return [enqueue = std::move(enqueue), wait = std::move(wait)](int calls) {
    const auto start = std::chrono::steady_clock::now();
    for (int call = 0; call < calls; ++call) enqueue();
    wait();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
}

timer timed(std::function<void()> enqueue, ad::context const& where) {
  return timed(std::move(enqueue), [where] { where.finish(); });
}

timer timed(std::function<void()> call) {
  return timed(std::move(call), [] {});
}

result measure(benchmark const& b, ad::device const& on, schedule turns) {
  const auto [rounds, seconds_per_batch] = turns;
  const std::vector<contender> all = b.contenders();
  result measured{b.name, b.unit, {}};
  const bool warmed = b.unit != unit::first_calls;
  std::vector<int> calls;
  for (contender const& c : all) {
    if (warmed) c.time(1);  // Compiles.
    measured.timings.push_back({c.name, 0, 0, {}, c.error()});
    calls.push_back(warmed ? calls_per_batch(c, seconds_per_batch) : 1);
  }

  std::vector<std::vector<double>> seconds(all.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t turn = 0; turn < all.size(); ++turn) {
      // A card slows down as it heats up, so whoever always went first would be favoured.
      const std::size_t i = round % 2 == 0 ? all.size() - 1 - turn : turn;
      if (is_cpu(on) && b.unit != unit::calls) {
        std::this_thread::sleep_for(rest_on_a_cpu);
      }
      // Warms the caches, and lets the clocks settle to this contender's draw of power.
      if (warmed) all[i].time(calls[i] / 2 + 1);
      seconds[i].push_back(seconds_per_call(all[i], calls[i]));
    }
  }

  for (std::size_t i = 0; i < all.size(); ++i) {
    std::vector<double> ratios(rounds);
    for (int round = 0; round < rounds; ++round) {
      ratios[round] = (all[0].work / seconds[0][round]) / (all[i].work / seconds[i][round]);
    }
    timing& t = measured.timings[i];
    t.seconds = quartiles_of(seconds[i]).median;
    t.rate = all[i].work / t.seconds;
    t.ratio = quartiles_of(ratios);
  }
  return measured;
}

}  // namespace bench

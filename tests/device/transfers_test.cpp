#include "runtime/transfers.hpp"

#include <CL/cl.h>

#include <numeric>
#include <thread>

#include "driver/seam.hpp"
#include "platform/thread_team.hpp"
#include "support/devices.hpp"
#include "support/ledger.hpp"
#include "support/sandbox.hpp"

// Staged transfers. Every element differs from every other, so no misplaced piece can hide.

namespace test {
namespace {

using ad::runtime::transfers;
using values = std::vector<std::int32_t>;

constexpr std::int64_t least = transfers::least_staged_bytes / sizeof(std::int32_t);
constexpr std::int64_t slot = transfers::slot_bytes / sizeof(std::int32_t);

void as_card(ad::detail::device_info& device) {
  device.vendor = "nvidia";
  device.shares_host_memory = false;
}

values counting(std::int64_t count, int first) {
  values all(count);
  std::iota(all.begin(), all.end(), first);
  return all;
}

values read_plainly(ad::vector<std::int32_t> const& x) {
  values all(x.size());
  EXPECT_EQ(clEnqueueReadBuffer(x.context().queue(), x.buffer(), CL_TRUE, 0,
                                all.size() * sizeof(std::int32_t), all.data(), 0, nullptr, nullptr),
            CL_SUCCESS);
  return all;
}

ad::driver::seam noting(ledger& calls) {
  return ad::driver::seam({.call = [&](std::string_view name) {
    calls.note(name);
    return CL_SUCCESS;
  }});
}

void round_trip(ad::context const& where, std::int64_t count, int first) {
  const values sent = counting(count, first);
  EXPECT_TRUE(ad::vector<std::int32_t>(sent, where).to_host() == sent);
}

TEST(Transfers, MoveExactlyTheirElementsAtAnySizeAndOffset) {
  const ad::context card = context_with(as_card);
  for (const std::int64_t count : {least - 1, least, least + 1, 2 * least + 77, 11 * slot + 5}) {
    SCOPED_TRACE(count);
    ad::vector<std::int32_t> whole(count + 10, card);
    const values sent = counting(count, static_cast<int>(count));
    whole(ad::range(3, count + 3)).copy_from(sent);
    values expected(count + 10);
    std::ranges::copy(sent, expected.begin() + 3);
    EXPECT_TRUE(read_plainly(whole) == expected);

    values received(count + 10);
    whole(ad::range(3, count + 3)).copy_to(std::span(received).subspan(3, count));
    EXPECT_TRUE(received == expected);
  }
}

TEST(Transfers, PinOneRingAndOnlyForLargeOnesToACard) {
  const auto rings_after = [](device_change const& change, std::int64_t count) {
    const ad::context where = context_with(change);
    ledger calls;
    const auto seam = noting(calls);
    for (const int turn : {1, 2}) round_trip(where, count, turn);
    return calls.count("clEnqueueMapBuffer");
  };
  EXPECT_EQ(rings_after(as_card, least), ad::platform::usable_cores() > 1 ? 1 : 0);
  EXPECT_EQ(rings_after(as_card, least - 1), 0);
  EXPECT_EQ(rings_after([](auto& device) { device.shares_host_memory = true; }, least), 0);
}

TEST(Transfers, OfSeveralThreadsDoNotMix) {
  const ad::context card = context_with(as_card);
  std::vector<std::jthread> threads;
  for (const int first : {0, 100'000'000, 200'000'000}) {
    threads.emplace_back([&, first] {
      for (int turn = 0; turn < 4; ++turn) round_trip(card, least + turn, first + turn);
    });
  }
}

TEST(Transfers, FollowTheApplicationsWorkOnAQueueThatIsOutOfOrder) {
  const ad::driver::queue own(ad::default_context().device().handle());
  const ad::driver::handle<cl_command_queue> unordered(clCreateCommandQueue(
      own.context(), own.device(), CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, nullptr));
  if (!unordered) GTEST_SKIP() << "the device has only queues that are in order";
  const ad::driver::seam seam({.describe = as_card});
  const ad::context shared(unordered.get());
  const ad::vector<std::int32_t> x(counting(least, 0), shared);

  const ad::driver::event gate(clCreateUserEvent(own.context(), nullptr));
  auto* const opened = gate.get();
  const values later = counting(least, 5);
  ASSERT_EQ(clEnqueueWriteBuffer(unordered.get(), x.buffer(), CL_FALSE, 0,
                                 transfers::least_staged_bytes, later.data(), 1, &opened, nullptr),
            CL_SUCCESS);
  const std::jthread application([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    clSetUserEventStatus(opened, CL_COMPLETE);
  });
  EXPECT_TRUE(x.to_host() == later);
}

TEST(Transfers, GoOnWithoutARingIfNoneCanBePinned) {
  const ad::context card = context_with(as_card);
  const ad::driver::seam seam({.call = [](std::string_view name) {
    return name == "clEnqueueMapBuffer" ? CL_MAP_FAILURE : CL_SUCCESS;
  }});
  round_trip(card, least, 1);
}

TEST(Transfers, ThrowOrAreRightWhicheverCallFailsAndLeakNothing) {
  const ad::device device = ad::default_context().device();
  const values first = counting(least, 1);
  const values second = counting(least, 2);
  int thrown = 0;
  for (int number = 0, left = -1; left < 0 && !HasFailure(); number += exhaustive() ? 1 : 3) {
    SCOPED_TRACE(number);
    ledger calls;
    int countdown = -1;
    const auto call = [&](std::string_view name) {
      const bool may_fail = !name.starts_with("clRelease") && name != "clFlush";
      if (may_fail && countdown-- == 0) return CL_OUT_OF_RESOURCES;
      calls.note(name);
      return CL_SUCCESS;
    };
    const ad::driver::seam seam({.describe = as_card, .call = call});
    {
      const ad::context card(device);
      countdown = number;
      try {
        EXPECT_TRUE(ad::vector<std::int32_t>(first, card).to_host() == first);
      } catch (ad::error const&) {
        ++thrown;
      }
      left = std::exchange(countdown, -1);
      EXPECT_TRUE(ad::vector<std::int32_t>(second, card).to_host() == second);
    }
    calls.expect_nothing_held();
    EXPECT_EQ(calls.count("clEnqueueUnmapMemObject"), calls.count("clEnqueueMapBuffer"));
  }
  EXPECT_GT(thrown, ad::platform::usable_cores() > 1 ? 10 : 0);
}

}  // namespace
}  // namespace test

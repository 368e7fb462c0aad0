#include "runtime/disk_cache.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "runtime/hash.hpp"
#include "support/sandbox.hpp"

namespace test {
namespace {

namespace fs = std::filesystem;
using atidlas::runtime::digest;
using atidlas::runtime::disk_cache;
using testing::SizeIs;

class DiskCache : public testing::Test {
 protected:
  disk_cache const& cache() const { return cache_; }
  temporary_folder const& folder() const { return folder_; }
  fs::path file(std::string_view key) const { return folder_.path() / (digest(key) + ".bin"); }

  /// For a child process: stores more than it then lets a file hold.
  void overflow(std::string_view key) const {
    const rlimit none{0, 0};
    const rlimit small{1000, 1000};
    setrlimit(RLIMIT_CORE, &none);
    setrlimit(RLIMIT_FSIZE, &small);
    cache_.store(digest(key), std::string(2000, 'x'));
    std::_Exit(0);
  }

 private:
  temporary_folder folder_;
  disk_cache cache_{folder_.path()};
};

TEST_F(DiskCache, IsPrivateToItsUser) {
  const mode_t mask = umask(0);
  cache().store(digest("a"), "code");
  umask(mask);
  EXPECT_EQ(fs::status(file("a")).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(cache().load(digest("a")), "code");

  fs::permissions(file("a"), fs::perms::group_write, fs::perm_options::add);
  EXPECT_EQ(cache().load(digest("a")), std::nullopt);
  cache().store(digest("a"), "new code");
  EXPECT_EQ(cache().load(digest("a")), "new code");

  if (chown(file("a").c_str(), geteuid() + 1, getegid()) != 0)
    GTEST_SKIP() << "the rest needs root";
  EXPECT_EQ(cache().load(digest("a")), std::nullopt);
}

TEST_F(DiskCache, RefusesAFileWithOneWrongByte) {
  cache().store(digest("a"), "code");
  std::string bytes = read_file(file("a"));
  bytes.back() = 'x';
  folder().write(file("a").filename(), bytes);
  fs::permissions(file("a"), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(cache().load(digest("a")), std::nullopt);
}

TEST_F(DiskCache, NeitherWritesThroughALinkNorWaitsOnAPipe) {
  const std::string other = folder().write("notes.txt", "notes");
  fs::create_symlink(other, file("a"));
  ASSERT_EQ(mkfifo(file("b").c_str(), 0600), 0);
  for (char const* const key : {"a", "b"}) {
    EXPECT_EQ(cache().load(digest(key)), std::nullopt);
    cache().store(digest(key), "code");
    EXPECT_EQ(cache().load(digest(key)), "code");
  }
  EXPECT_EQ(read_file(other), "notes");
}

TEST_F(DiskCache, DropsWhatWasUsedLongestAgoAndOnlyItsOwn) {
  const auto age = [](fs::path const& path, int hours) {
    fs::last_write_time(path, fs::file_time_type::clock::now() - std::chrono::hours(hours));
  };
  const fs::path foreign = folder().write("weights.bin", "");
  fs::resize_file(foreign, disk_cache::most_bytes);  // These large ones are sparse.
  age(foreign, 9);
  for (char const* const key : {"used", "older", "newer"}) cache().store(digest(key), "code");
  for (char const* const key : {"older", "newer"})
    fs::resize_file(file(key), disk_cache::most_bytes / 2);
  age(file("used"), 3);
  age(file("older"), 2);
  age(file("newer"), 1);
  ASSERT_EQ(cache().load(digest("used")), "code");

  cache().store(digest("last"), "code");
  EXPECT_FALSE(fs::exists(file("older")));
  EXPECT_THAT(cache().files(), SizeIs(3));
  EXPECT_TRUE(fs::exists(foreign));
}

TEST_F(DiskCache, KeepsTheOldFileIfAWriterIsKilled) {
  cache().store(digest("a"), "code");
  EXPECT_EXIT(overflow("a"), testing::KilledBySignal(SIGXFSZ), "");
  EXPECT_EQ(cache().load(digest("a")), "code");
  EXPECT_THAT(cache().files(), SizeIs(2));
  cache().store(digest("b"), "code");
  EXPECT_THAT(cache().files(), SizeIs(2)) << "the next store removes the part";
}

TEST_F(DiskCache, LeavesNothingOnAFullDisk) {
  EXPECT_EXIT((std::signal(SIGXFSZ, SIG_IGN), overflow("a")), testing::ExitedWithCode(0), "");
  EXPECT_TRUE(fs::is_empty(folder().path()));
}

TEST_F(DiskCache, KeepsNothingInAFolderThatIsReadOnly) {
  const disk_cache read_only("/proc/self");  // Even to root.
  read_only.store(digest("a"), "code");
  EXPECT_EQ(read_only.load(digest("a")), std::nullopt);
}

}  // namespace
}  // namespace test

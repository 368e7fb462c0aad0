#include "platform/pages.hpp"

#include <sys/mman.h>

#include <memory>

namespace atidlas::platform {

void prefer_huge_pages(void* memory, std::size_t bytes) {
  constexpr std::size_t huge = std::size_t{2} << 20;  // Another size would cost only time.
  if (std::align(huge, huge, memory, bytes) != nullptr)
    madvise(memory, bytes / huge * huge, MADV_HUGEPAGE);
}

}  // namespace atidlas::platform

#pragma once

#include <cstddef>
#include <cstdint>

namespace atidlas::platform {

// The usual sizes. Others cost only time.
inline constexpr std::int64_t page_bytes = std::int64_t{4} << 10;
inline constexpr std::int64_t huge_page_bytes = std::int64_t{2} << 20;

/// Asks that the memory get huge pages when it is first written, where whole ones fit into it.
void prefer_huge_pages(void* memory, std::size_t bytes);

}  // namespace atidlas::platform

#pragma once

#include <cstddef>

namespace atidlas::platform {

/// Asks that the memory get huge pages when it is first written, where whole ones fit into it.
void prefer_huge_pages(void* memory, std::size_t bytes);

}  // namespace atidlas::platform

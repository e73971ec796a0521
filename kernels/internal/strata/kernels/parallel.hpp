#pragma once

// Work on all cores. Threads live only as long as a call, so a process may fork, and nothing is global.

#include <cstddef>
#include <functional>

namespace strata::kernels {

/// The environment's `STRATA_THREADS`, or else the number of cores.
[[nodiscard]] std::size_t thread_count();

/// A step of the task with an index. No two tasks that are under way have the same slot.
using Step = std::function<void(std::size_t index, std::size_t slot)>;

/// Calls `compute` for each index below `count`, on any thread, and then `deliver`, on this thread and in
/// order. At most `slots` tasks are between the two, so a buffer for each slot bounds the memory. What is
/// delivered, and which exception is thrown, does not depend on the number of threads.
void compute_in_order(std::size_t count, std::size_t slots, const Step& compute, const Step& deliver);

/// How many slots keep the cores busy, within the memory that streaming may take.
[[nodiscard]] std::size_t slots_for(std::size_t bytes_per_task);

}  // namespace strata::kernels

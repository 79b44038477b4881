declare void @none(ptr captures(none), ptr captures(address)) memory(none)
declare void @arguments(ptr writable dead_on_unwind) memory(argmem: readwrite)
declare void @mixed() memory(argmem: read, inaccessiblemem: write)
declare void @errno() memory(errnomem: write)
declare void @target() memory(target_mem0: read)
declare range(i32 0, 8) i32 @ranged(float nofpclass(nan)) uwtable(sync) "frame-pointer"="reserved"
declare void @coroutine() presplitcoroutine

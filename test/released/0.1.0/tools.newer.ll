declare void @f(i8* nocapture) nosanitize_bounds

#!/bin/sh
# Older ThreadSanitizers cannot start in the wider random address space of newer kernels.
if setarch -R true 2>/dev/null; then
    exec setarch -R "$@"
fi
exec "$@"

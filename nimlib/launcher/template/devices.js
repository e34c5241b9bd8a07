// What older browsers need before any board can load.

from nimlib.launcher.cli import main

raise SystemExit(main())

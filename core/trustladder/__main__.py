from trustladder.cli import main

main()

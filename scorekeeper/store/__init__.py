"""What is kept, a module per thing. A function that writes is one transaction."""

"""What an organiser brings to the desk: chats, lists one after another, and sign-up sheets."""

"""The frame around the views: sidebar, menus, toasts and what is remembered between visits."""

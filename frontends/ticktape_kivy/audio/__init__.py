"""Plays sound."""

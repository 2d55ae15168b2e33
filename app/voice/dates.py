from app.wording import spoken as spoken

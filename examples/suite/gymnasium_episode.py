"""One episode in the Gymnasium environment. Serve `site/` on port 8000, then:

pip install 'tabhand[gymnasium]'
python gymnasium_episode.py
"""

from tabhand.harness.gymnasium import BrowserEnv

with BrowserEnv("tasks.jsonl") as env:
    observation, info = env.reset(options={"taskId": "add"})
    print(observation)
    for action in ["click 'role=row[has-text=Assam] >> text=Add'", "answer It is in the basket."]:
        observation, reward, terminated, truncated, info = env.step(action)
        print(f"> {action}\n{observation}\nreward {reward}")

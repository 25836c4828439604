"""PhariaFinetuning: its Ray cluster, and the KubeRay objects behind that."""
